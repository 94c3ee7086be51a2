"""The date, duration or cycle of a timer in a file: fixed text, or an expression that gives such a text."""

import re
from collections.abc import Iterator

from attrs import frozen

from refengine.bpmn.document import Element, kind_of, text_of
from refengine.bpmn.formulas import parse_condition
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.evaluation import compile_expression
from refengine.bpmn.language.expressions import Constant, Expression
from refengine.bpmn.language.parser import parse_expression
from refengine.bpmn.language.values import KINDS, Variables
from refengine.bpmn.timetables import CYCLE, DATE, DURATION
from refengine.bpmn.vendors import vendor_attributes
from refengine.errors import EvaluationError

_EMBEDDED = re.compile(r"([$#]\{[^{}]*\})")


@frozen
class Template:
    """Pieces that are joined into a text, as JUEL does with `R3/PT${hours}H`."""

    pieces: tuple[Expression, ...] = ()

    @property
    def variables(self) -> frozenset[str]:
        return variables_read(self.pieces)

    def fill(self, variables: Variables) -> str:
        values = [compile_expression(piece)(variables) for piece in self.pieces]
        for value in values:
            if type(value) not in (str, int):
                raise EvaluationError(f"expected string, found {KINDS[type(value)]}")
        return "".join(map(str, values))


def times_of(definition: Element) -> list[Element]:
    """Those of its date, duration and cycle that are given. Modellers leave empty ones behind."""
    return [each for each in definition if kind_of(each) in (DATE, DURATION, CYCLE) and text_of(each)]


def is_portable(time: Element) -> bool:
    """Our language has no mark of its own, and `P1D` would be a variable in it, so it must be named."""
    return time.get("language", "").strip().lower() == "portable"


def is_computed(time: Element) -> bool:
    """By an expression of ours, of FEEL, or of JUEL."""
    return is_portable(time) or text_of(time).startswith("=") or bool(_EMBEDDED.search(text_of(time)))


def parse_time(time: Element) -> Template:
    if is_portable(time):
        return Template((parse_condition(time),))
    return _parse_template(text_of(time))


def parse_end_date(time: Element) -> Template | None:
    """Flowable's attribute, after which a cycle fires no more."""
    text = dict(vendor_attributes(time)).get("endDate")
    return _parse_template(text) if text and kind_of(time) == CYCLE else None


def variables_in(time: Element) -> frozenset[str]:
    return parse_time(time).variables | (parse_end_date(time) or Template()).variables


def _parse_template(text: str) -> Template:
    return Template((parse_expression(text),) if text.startswith("=") else tuple(pieces_of(text)))


def pieces_of(text: str) -> Iterator[Expression]:
    for piece in filter(None, _EMBEDDED.split(text)):
        yield parse_expression(piece) if _EMBEDDED.fullmatch(piece) else Constant(piece)
