"""Small models as files, fuzzed in this process."""

from attrs import evolve

from conformance.engine_choice import new_adapter
from conformance.judging.watchdog import Watchdog
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.verification.generating.palette import Palette
from conformance.verification.model_fuzzing.campaign import Effort, judge_model
from conformance.verification.model_fuzzing.library import Library
from tests.soundness.examining import compiled

ORDER = """
id     | element               | on  | trigger      | next
start  | start event           |     |              | pay
pay    | service task          |     |              | ship
late   | interrupting boundary | pay | after 1 hour | chase
chase  | user task             |     |              | lost
ship   | user task             |     |              | done
lost   | end event             |     |              |
done   | end event             |     |              |
"""


def written(folder, rows, process="p", name=None):
    file = folder / f"{name or process}.bpmn"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(compiled(rows, process), encoding="utf-8")
    return file


def vendor_file(folder, body, vendor="flowable", root="", process='isExecutable="true"'):
    """`a` follows the start, and `z` is the end. The vendor's prefix is `v`."""
    namespace = {"flowable": "http://flowable.org/bpmn", "camunda": "http://camunda.org/schema/1.0/bpmn"}
    file = folder / "vendor.bpmn"
    file.write_text(
        f"""<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:v="{namespace[vendor]}"
          targetNamespace="urn:test">{root}<process id="p" {process}>
          <startEvent id="s"/><sequenceFlow id="first" sourceRef="s" targetRef="a"/>
          {body}<endEvent id="z"/></process></definitions>""",
        encoding="utf-8",
    )
    return file


def flow(source, target):
    return f'<sequenceFlow id="{source}-{target}" sourceRef="{source}" targetRef="{target}"/>'


def fuzzed(file, *others, engine="reference", profile="srd", avoid=(), cases=8, **effort):
    """`engine` is a name, or an adapter."""
    with Client(lambda: InProcess(new_adapter(engine) if isinstance(engine, str) else engine)) as client:
        plan = Effort(cases, 1, Palette.of(client.hello.capabilities, profile, avoid))
        return judge_model(file, Library.of([file, *others]), evolve(plan, **effort), Watchdog(client))
