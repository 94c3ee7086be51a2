"""The extensions of Camunda 7, Operaton, Flowable, Activiti, Zeebe and SpiffWorkflow."""

from collections.abc import Iterator

from lxml import etree

from refengine.bpmn.document import BPMN, Document, Element, derived_once

_NAMESPACES = {
    "http://camunda.org/schema/1.0/bpmn": "camunda",
    "http://operaton.org/schema/1.0/bpmn": "operaton",
    "http://flowable.org/bpmn": "flowable",
    "http://activiti.org/bpmn": "activiti",
    "http://camunda.org/schema/zeebe/1.0": "zeebe",
    "http://spiffworkflow.org/bpmn/schema/1.0/core": "spiffworkflow",
}

# Most elements have none, and libxml2 passes over those far sooner than Python.
_WITH_VENDOR_ATTRIBUTES = etree.XPath(
    " | ".join(f"descendant-or-self::*/@{vendor}:*/.." for vendor in _NAMESPACES.values()),
    namespaces={vendor: namespace for namespace, vendor in _NAMESPACES.items()},
)


def is_for_flowable(root: Element) -> bool:
    """Whether the file is written for Flowable or Activiti: it declares their namespace, and no rival's."""
    vendors = {_NAMESPACES[namespace] for namespace in root.nsmap.values() if namespace in _NAMESPACES}
    return bool(vendors) and vendors <= {"flowable", "activiti"}


def _local(qualified: str) -> str | None:
    namespace, _, name = qualified.removeprefix("{").rpartition("}")
    return name if namespace in _NAMESPACES else None


def vendor_of(qualified: str) -> str | None:
    """Whose a tag or an attribute is, if it is one of these vendors'."""
    return _NAMESPACES.get(qualified.removeprefix("{").rpartition("}")[0])


def vendor_name(element: Element) -> str | None:
    """The tag's name, if it is one of these vendors'."""
    return _local(str(element.tag))


def vendor_attributes(element: Element) -> Iterator[tuple[str, str]]:
    """Those that are set. Modellers leave empty ones behind."""
    for qualified, value in element.items():
        if (name := _local(qualified)) and value.strip():
            yield name, value.strip()


@derived_once
def all_vendor_attributes(document: Document) -> list[tuple[Element, str, str]]:
    """Those of the file's BPMN elements, each with its element."""
    elements = (each for each in _WITH_VENDOR_ATTRIBUTES(document.root) if each.tag.startswith(BPMN))
    return [(element, name, value) for element in elements for name, value in vendor_attributes(element)]


def shown(extension: Element) -> str:
    tag = etree.QName(extension)
    return f"{_NAMESPACES[tag.namespace or '']}:{tag.localname}"
