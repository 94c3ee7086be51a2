"""Generated inputs: BPMN files that every engine reads, and feature files."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import cycle, islice, pairwise
from xml.sax.saxutils import escape

from conformance.scenarios.tables import compile_table

Node = tuple[str, str, str]  # Its id, its tag and its content.

THRESHOLD = 1000
START, END = ("start", "startEvent", ""), ("end", "endEvent", "")
SIGNAL = '<bpmn:signalEventDefinition signalRef="go"/>'
OTHER_SIGNAL = '<bpmn:signalEventDefinition signalRef="other"/>'
MESSAGE = '<bpmn:messageEventDefinition messageRef="letter"/>'


def timer(duration: str) -> str:
    duration = f"<bpmn:timeDuration>{duration}</bpmn:timeDuration>"
    return f"<bpmn:timerEventDefinition>{duration}</bpmn:timerEventDefinition>"


def document(nodes: list[Node], flows: Iterable[tuple[Node, Node]], process="main", extra="") -> str:
    incoming, outgoing, lines = defaultdict(str), defaultdict(str), []
    for index, ((source, *_), (target, *_)) in enumerate(flows):
        outgoing[source] += f"<bpmn:outgoing>flow{index}</bpmn:outgoing>"
        incoming[target] += f"<bpmn:incoming>flow{index}</bpmn:incoming>"
        lines.append(f'<bpmn:sequenceFlow id="flow{index}" sourceRef="{source}" targetRef="{target}"/>')
    elements = [
        f'<bpmn:{tag} id="{name}">{incoming[name]}{outgoing[name]}{content}</bpmn:{tag}>'
        for name, tag, content in nodes
    ]
    return "\n".join(
        [
            '<bpmn:definitions xmlns:bpmn="http://www.omg.org/spec/BPMN/20100524/MODEL"',
            'xmlns:conf="urn:bpmn-conformance:1" id="benchmark" targetNamespace="urn:benchmark">',
            '<bpmn:signal id="go" name="go"/><bpmn:signal id="other" name="other"/>',
            '<bpmn:message id="letter" name="letter"/>',
            f'<bpmn:process id="{process}" isExecutable="true">',
            extra,
            *elements,
            *lines,
            "</bpmn:process></bpmn:definitions>",
        ]
    )


def row(middle: Iterable[Node], process="main") -> str:
    nodes = [START, *middle, END]
    return document(nodes, pairwise(nodes), process)


def tasks(count: int, tag="task") -> list[Node]:
    return [(f"task{index}", tag, "") for index in range(count)]


def waiting_for(definition: str, process="main") -> str:
    return row([("wait", "intermediateCatchEvent", definition)], process)


def mixed_row(elements: int, process="main") -> str:
    """So many flow nodes: user tasks, signal catches and exclusive gateways in turn."""
    kinds = cycle([("userTask", ""), ("intermediateCatchEvent", SIGNAL), ("exclusiveGateway", "")])
    return row([(f"node{index}", *kind) for index, kind in enumerate(islice(kinds, elements - 2))], process)


def branches(middle: list[Node], extra="") -> str:
    fork, join = ("fork", "parallelGateway", ""), ("join", "parallelGateway", "")
    flows = [(START, fork), *((fork, node) for node in middle), *((node, join) for node in middle)]
    return document([START, fork, *middle, join, END], [*flows, (join, END)], extra=extra)


def conditions(count: int, dependencies: bool, spelling="{variable} > {limit}", extra="") -> str:
    """Parallel conditional catches. The first reads `x`, and the others `y`."""

    def catch(index: int) -> Node:
        variable = "y" if index else "x"
        text = escape(spelling.format(variable=variable, limit=THRESHOLD - index / count))
        listed = f"<conf:dependencies><conf:path>{variable}</conf:path></conf:dependencies>"
        content = f"<bpmn:extensionElements>{listed}</bpmn:extensionElements>" * dependencies
        content += f"<bpmn:condition>{text}</bpmn:condition>"
        definition = f"<bpmn:conditionalEventDefinition>{content}</bpmn:conditionalEventDefinition>"
        return f"watch{index}", "intermediateCatchEvent", definition

    return branches([catch(index) for index in range(count)], extra)


def from_table(process: str, table: str) -> str:
    rows = (line.strip().strip("|").split("|") for line in table.strip().splitlines())
    return compile_table(process, tuple(tuple(map(str.strip, cells)) for cells in rows))


def _fork(width: int, scope: str, after: str) -> str:
    names = [f"task{index}" for index in range(width)]
    return f"""| id | element | in | on | trigger | next |
        | open | start event | {scope} | | | fork |
        | fork | parallel gateway | {scope} | | | {", ".join(names)} |
        | join | parallel gateway | {scope} | | | {after} |
    """ + "".join(f"| {name} | task | {scope} | | | join |\n" for name in names)


def guarded_branches(width: int) -> str:
    around = """| start | start event | | | | box |
        | box | sub-process | | | | |
        | halt | interrupting boundary | | box | signal stop | |"""
    return from_table("main", _fork(width, "box", "") + around)


def branches_then_terminate(width: int) -> str:
    after = """| review | user task | | | | stop |
        | stop | terminate end event | | | | |"""
    return from_table("main", _fork(width, "", "review") + after)


def repeated(element: str, count: int, manner: str) -> str:
    return f"""| id | element | loop | next |
        | start | start event | | work |
        | work | {element} | {count} times in {manner} | |"""


def nested_calls(depth: int) -> dict[str, str]:
    """By process. The innermost waits at a user task."""
    names = ["main", *(f"level{level}" for level in range(depth))]
    table = "| id | element | calls | next |\n| start | start event | | work |\n| work | {} | {} | |"
    calling = {name: table.format("call activity", callee) for name, callee in pairwise(names)}
    return calling | {names[-1]: table.format("user task", "")}


KEYED = """| id | element | trigger | next |
    | start | start event | | paid |
    | paid | catch event | message payment keyed by order | |"""


def completing(tables: dict[str, str], *steps: str) -> str:
    """A feature of one scenario, in which `main` is started and completes."""
    given = (f'Given the process "{process}":\n{table}' for process, table in tables.items())
    start, then = 'And an instance of "main" started', "Then the instance has completed"
    return "\n".join(["Feature: Generated", "Scenario: Large", *given, start, *steps, then])


_SCENARIO = """
  @id:order-{n}{tags}
  Scenario: Order {n} is escalated once
    Given the process "order{n}":
      | id      | element                   | on     | trigger          | next   |
      | start   | start event               |        |                  | review |
      | review  | user task                 |        |                  | done   |
      | alert{n} | non-interrupting boundary | review | when total > {n} | noted  |
      | noted   | end event                 |        |                  |        |
      | done    | end event                 |        |                  |        |
    And an instance started with total = 0
    When total is set to {n}.5
    And "review" is completed
    Then "alert{n}" has fired once
    And the instance has completed
"""
_EMPTY_SCENARIO = """
  Scenario: Nothing {n}
    Given a model
    And an instance
    When it is changed
    And it is completed
    Then it has fired
    And it has ended
"""


def feature(scenarios: int, empty=False, cites=False) -> str:
    """Six steps a scenario. No two have the same model, so that no cache flatters the figure."""
    template = _EMPTY_SCENARIO if empty else _SCENARIO
    return "Feature: Generated\n" + "".join(
        template.format(n=n, tags=f" @SHOP:{n}" * cites) for n in range(1, scenarios + 1)
    )


def register(clauses: int) -> str:
    """Of the clauses that such a feature cites."""
    entry = (
        '["SHOP:{n}"]\ntitle = "Limit {n}"\nrequires = "A total over {n} is noted."\nfamily = "F{family}"\n'
    )
    return "".join(entry.format(n=n, family=n // 10) for n in range(1, clauses + 1))
