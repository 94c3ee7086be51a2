"""What an entry of the catalogue says. The entries are in `catalogue`."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto

from attrs import Factory, frozen


@frozen
class Capability:
    """What an adapter declares, to be sent the models that need it."""

    name: str
    covers: str


class Position(StrEnum):
    """Where an event stands. The values are those that `fuzz` prints and takes."""

    PROCESS_START = "process-start"
    SUB_PROCESS_START = "sub-process-start"
    CATCH = "catch"
    INTERRUPTING_BOUNDARY = "interrupting-boundary"
    NON_INTERRUPTING_BOUNDARY = "non-interrupting-boundary"
    GATEWAY_ARM = "gateway-arm"
    INTERRUPTING_START = "interrupting-start"  # Of an event sub-process, as is the next.
    NON_INTERRUPTING_START = "non-interrupting-start"
    THROW = "throw"
    END = "end"


class Family(Enum):
    """It decides the shape and size in a diagram. The values head the rows of the manual's table."""

    EVENT = "Events"
    TASK = "Tasks"
    GATEWAY = "Gateways"
    SCOPE = "Scopes"
    DATA = "Data"  # Not a flow node.
    CALLABLE = "Global tasks"  # Nor is this: it stands beside the processes.

    @property
    def is_flow_node(self) -> bool:
        return self not in (Family.DATA, Family.CALLABLE)


class Use(Enum):
    """Where the generator of random models may put a kind."""

    OWN_BLOCK = auto()  # The generator has code that names this kind.
    AWAITED = auto()  # In each of its positions that waits. The generator has a stimulus for it.
    STEP = auto()  # A node on a path, which needs nothing from outside.
    SPLIT = auto()  # A gateway with conditions on its flows, and another of its kind where they meet.
    SCOPE = auto()  # Wherever an embedded sub-process may be.
    JUMP = auto()  # A throw event, and a catch event of the same name in its scope where the path goes on.


@frozen
class LeftOut:
    """The generator does not use this kind."""

    reason: str


# The forms of a definition: what follows its phrase in a table and in a caption, and where XML keeps that.


@frozen
class Bare:
    """Nothing follows."""


@frozen
class Condition:
    """`CONDITION [depending on PATHS]`"""

    with_dependencies: Capability


@frozen
class Time:
    """A date, duration or cycle, after the word for the child element that holds it."""

    words: Mapping[str, str]
    with_cycle: Capability
    with_calendar: Capability
    with_expression: Capability


@frozen
class Attribute:
    """`NAME`, kept in this attribute of the definition."""

    name: str
    optional: bool = False


@frozen
class Reference:
    """`NAME [with code CODE] [with id ID]`, kept at the root, where the definition refers to it."""

    tag: str
    attribute: str  # The definition's.
    code: str = ""  # The attribute for a code, if it has one. The code is the name, unless a table gives it.
    optional: bool = False


@frozen
class Compensated:
    """`[ACTIVITY] [without waiting]`"""

    activity: str  # The attribute that refers to it.
    waiting: str


Form = Bare | Condition | Time | Attribute | Reference | Compensated


@frozen(eq=False, kw_only=True)
class DefinitionKind:
    name: str  # In messages, and in the kinds of finding of `fuzz`.
    tag: str
    phrase: str  # The word that begins it under `trigger` and in a caption. Empty if it has none of its own.
    form: Form
    positions: frozenset[Position]  # Where BPMN allows it. An engine may run fewer.
    capability: Capability
    also_needs: Mapping[Position, Capability] = Factory(dict)
    passes_through: bool = False  # As a gateway does: it never waits, and engines need not list it as fired.
    generated: Use | LeftOut
    examples: Mapping[str, str]  # The manual's rows: a trigger, and what it means.

    @property
    def capabilities(self) -> tuple[Capability, ...]:
        """All that an event with such a definition can need."""
        match self.form:
            case Condition(of_form):
                return self.capability, of_form, *self.also_needs.values()
            case Time(_, cycle, calendar, expression):
                return self.capability, cycle, calendar, expression, *self.also_needs.values()
        return self.capability, *self.also_needs.values()


@frozen(eq=False, kw_only=True)
class LoopKind:
    """A marker that makes an activity run several times."""

    tag: str
    capability: Capability
    counters: tuple[str, ...]  # The variables that the standard gives such a loop.
    examples: Mapping[str, str]  # The manual's rows: a loop, and what it means.


@frozen(eq=False, kw_only=True)
class ElementKind:
    phrase: str  # Under `element`. Empty if only a file can hold it.
    tag: str
    attributes: Mapping[str, str] = Factory(dict)
    family: Family
    capability: Capability | None  # None: every adapter must handle it.
    positions: tuple[Position, ...] = ()  # Of an event: those that it can stand in.
    definition: DefinitionKind | None = None  # An event always has it. A task holds its reference itself.
    has_script: bool = False
    leads_to_handler: bool = (
        False  # Its `next` is no flow: an association, with an activity for compensation.
    )
    shape: Mapping[str, str] = Factory(dict)  # Attributes of its shape in a diagram.
    generated: Use | LeftOut
    stem: str = ""  # What a generated one is called, before its number. By default, its tag.
