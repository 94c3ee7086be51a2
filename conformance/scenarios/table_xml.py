"""Writing BPMN's elements, for the compiler of tables."""

from collections import Counter
from collections.abc import Iterable

from lxml import etree

from refengine.bpmn.document import BPMN, XSI, Element


def add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    element = etree.SubElement(parent, BPMN + tag, attributes)
    element.text = text
    return element


def add_formula(parent: Element, tag: str, text: str) -> None:
    add(parent, tag, text).set(f"{{{XSI}}}type", "tFormalExpression")


class Ids:
    """Those of one file."""

    def __init__(self, taken: Iterable[str]) -> None:
        self.taken = set(taken)
        self.counts: Counter[str] = Counter()

    def fresh(self, stem: str) -> str:
        while True:
            self.counts[stem] += 1
            if (name := f"{stem}_{self.counts[stem]}") not in self.taken:
                self.taken.add(name)
                return name

    def like(self, name: str) -> str:
        """The name itself, if it is free."""
        if name in self.taken:
            return self.fresh(name)
        self.taken.add(name)
        return name
