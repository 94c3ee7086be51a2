"""A parsed BPMN file: its ids, its references, and the remarks gathered while reading it."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from itertools import count
from typing import Any, Literal, Protocol, TypeVar

from lxml import etree

from refengine.errors import ModelError, Remark

Element = etree.Element

BPMN_NAMESPACE = "http://www.omg.org/spec/BPMN/20100524/MODEL"
BPMN = f"{{{BPMN_NAMESPACE}}}"
XSI = "http://www.w3.org/2001/XMLSchema-instance"
MAX_BYTES = 32 * 1024 * 1024


def parse_xml(source: bytes | str) -> Element:
    """Bytes are read as their XML declaration says. Text has been decoded already, whatever it says."""
    if len(source) > MAX_BYTES:
        raise ModelError([Remark("unsupported", 1, "the file", f"it is over {MAX_BYTES >> 20} MiB")])
    parser = etree.XMLParser(
        encoding="utf-8" if isinstance(source, str) else None,
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(
            source.encode(errors="replace") if isinstance(source, str) else source, parser
        )
    except etree.XMLSyntaxError as error:
        # libxml2 has limits of its own, on depth and on the length of a text. A file past them may be valid.
        past_limit = "XML_PARSE_HUGE" in error.msg
        reason = "past a limit on depth or size" if past_limit else f"not well-formed XML: {error.msg!s}"
        kind: Literal["rejected", "unsupported"] = "unsupported" if past_limit else "rejected"
        raise ModelError([Remark(kind, error.lineno or 1, "the file", f"it is {reason}")]) from None
    if root.tag != f"{BPMN}definitions":
        message = f"the root is {root.tag!r}, not BPMN 2.0 definitions"
        raise ModelError([Remark("rejected", root.sourceline or 1, "the file", message)])
    return root


def kind_of(element: Element) -> str:
    """The tag's name, if it is BPMN's. Other vocabularies keep their braces and so match nothing."""
    return str(element.tag).removeprefix(BPMN)


def process_of(node: Element) -> Element | None:
    return next(node.iterancestors(f"{BPMN}process"), None)


def flag(element: Element, attribute: str, default: bool = False) -> bool:
    value = element.get(attribute)
    return default if value is None else value.strip() in ("true", "1")


def text_of(element: Element) -> str:
    """Its own text, around any documentation inside it."""
    return "".join([element.text or "", *(child.tail or "" for child in element)]).strip()


class Document:
    def __init__(self, source: bytes | str) -> None:
        self.root = parse_xml(source)
        self.remarks: dict[Remark, None] = {}  # An ordered set: a shared signal is checked once per use.
        self.mapped: set[Element] = set()  # The declarations and mappings that are run.
        # By process, the variables that its loops and mappings read.
        self.reads: defaultdict[Element | None, list[tuple[Element, frozenset[str]]]] = defaultdict(list)
        self.imported = {each.get("namespace") for each in self.root.iterchildren(f"{BPMN}import")}
        self.imported -= {None, self.root.get("targetNamespace")}
        self.unnamed = count(1)  # Numbers for the elements that need no id in the file.
        self.derived: dict[object, Any] = {}
        self.by_id: dict[str, Element] = {}
        for element in self.root.iterdescendants(f"{BPMN}*"):
            if (name := element.get("id")) and (first := self.by_id.setdefault(name, element)) is not element:
                self.reject(element, f"its id is already used on line {first.sourceline}")

    def find(self, reference: str | None) -> Element | None:
        """References are qualified names: `tns:order` is `order`."""
        name = (reference or "").strip()
        return self.by_id.get(name if name in self.by_id else name.rpartition(":")[2])

    def resolve(self, element: Element, what: str, reference: str | None) -> Element | None:
        prefix = self.imported and (reference or "").strip().rpartition(":")[0]
        if prefix and element.nsmap.get(prefix) in self.imported:
            self.refuse(element, f"its {what} {reference!r} is in an imported file, which is not read")
            return None
        found = self.find(reference)
        if found is None:
            self.reject(
                element, f"its {what} {reference!r} does not exist" if reference else f"it names no {what}"
            )
        return found

    def note_reads(self, node: Element, variables: frozenset[str]) -> None:
        self.reads[process_of(node)].append((node, variables))

    def reject(self, element: Element, message: str) -> None:
        self.remark("rejected", element, message)

    def refuse(self, element: Element, message: str) -> None:
        self.remark("unsupported", element, message)

    def miss(self, element: Element, message: str) -> None:
        """A detail that BPMN demands only of an executable process."""
        executable = any(flag(each, "isExecutable") for each in element.iterancestors(f"{BPMN}process"))
        self.remark("rejected" if executable else "unsupported", element, message)

    def remark(
        self, kind: Literal["rejected", "unsupported", "note"], element: Element, message: str
    ) -> None:
        self.remarks[Remark(kind, element.sourceline or 1, name_of(element), message)] = None


class _Source(Protocol):
    derived: dict[object, Any]


_From = TypeVar("_From", bound=_Source)
_Derived = TypeVar("_Derived")


def derived_once(derive: Callable[[_From], _Derived]) -> Callable[[_From], _Derived]:
    """For an index of a file or a scope that many of its nodes consult. It goes when that does."""

    @wraps(derive)
    def recall(source: _From) -> _Derived:
        if derive not in source.derived:
            source.derived[derive] = derive(source)
        return source.derived[derive]  # type: ignore[no-any-return]

    return recall


def name_of(element: Element) -> str:
    """A part of an element, such as a condition, is reported under the element that a modeller sees."""
    owner = element
    while (parent := owner.getparent()) is not None and kind_of(parent) not in _CONTAINERS:
        owner = parent
    if kind_of(owner) == "extensionElements" and parent is not None:
        owner = parent
    return f'{kind_of(owner)} "{owner.get("id")}"' if owner.get("id") else kind_of(owner)


_CONTAINERS = {"definitions", "collaboration", "process", "subProcess", "transaction", "adHocSubProcess"}
