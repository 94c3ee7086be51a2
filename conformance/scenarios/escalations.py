"""Whether the catcher of an escalation interrupts, where its own process settles that."""

from collections import defaultdict
from functools import cached_property

from attrs import frozen

from refengine.bpmn.document import BPMN, Document, Element, flag, kind_of
from refengine.bpmn.events import definitions_of, is_handler


@frozen
class _Catcher:
    code: str  # Empty: any.
    interrupts: bool
    handler: Element | None  # None for a boundary.

    @property
    def rank(self) -> tuple[bool, bool]:
        """In one scope a handler comes before a boundary (10.5.6), then a code before a catch-all."""
        return self.handler is None, not self.code


@frozen(slots=False)
class Escalations:
    document: Document

    def is_interrupted(self, throw: Element) -> bool:
        """False if the catcher may be in a caller, or depends on the run."""
        return any(self._meets_interrupting_catcher(throw, code) for code in self._codes(throw))

    def _meets_interrupting_catcher(self, throw: Element, code: str) -> bool:
        inner = throw
        for scope in throw.iterancestors():
            catchers = [each for each in self._catchers.get(scope, ()) if each.handler is not inner]
            codes = (code, *(each.code for each in catchers))
            if self._compensates(inner) or any(map(_is_expression, codes)):
                return False
            if matching := [each for each in catchers if each.code in ("", code)]:
                first = min(matching, key=lambda each: (each.rank, each.interrupts))
                # While one handler runs, the others of its scope may be disarmed.
                return first.interrupts and (first.handler is None or not is_handler(inner))
            inner = scope
        return False

    def _compensates(self, activity: Element) -> bool:
        """It runs when the catchers around it may be gone."""
        starts = activity.iterchildren(f"{BPMN}startEvent")
        return flag(activity, "isForCompensation") or any(
            kind == "compensate" for start in starts for kind, _ in definitions_of(self.document, start)
        )

    @cached_property
    def _catchers(self) -> dict[Element | None, list[_Catcher]]:
        """By the scope whose escalations they catch."""
        found: dict[Element | None, list[_Catcher]] = defaultdict(list)
        for event in self.document.root.iter(f"{BPMN}boundaryEvent", f"{BPMN}startEvent"):
            if kind_of(event) == "boundaryEvent":
                handler, scope = None, self.document.find(event.get("attachedToRef"))
                interrupts = flag(event, "cancelActivity", default=True)
            elif is_handler(handler := next(event.iterancestors())):
                scope, interrupts = handler.getparent(), flag(event, "isInterrupting", default=True)
            else:
                continue
            found[scope] += [_Catcher(code, interrupts, handler) for code in self._codes(event)]
        return found

    def _codes(self, event: Element) -> list[str]:
        definitions = (each for kind, each in definitions_of(self.document, event) if kind == "escalation")
        return [self._code(each.get("escalationRef", "").strip()) for each in definitions]

    def _code(self, reference: str) -> str:
        """Flowable takes a reference to no declaration for the code itself."""
        declaration = self.document.find(reference) if reference else None
        return reference if declaration is None else declaration.get("escalationCode", "")


def _is_expression(code: str) -> bool:
    return code.startswith("=") or "${" in code or "#{" in code
