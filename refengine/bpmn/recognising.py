"""Which entry of the catalogue a piece of XML is. A node with none needs a capability named after its tag."""

import re
from collections.abc import Mapping
from functools import lru_cache

from lxml import etree

from refengine.bpmn import catalogue
from refengine.bpmn.kinds import Capability, DefinitionKind, ElementKind, Family, Position

# The rest of BPMN 2.0, by tag. A catalogue entry takes the place of its tag here, which needs no edit.
_OTHER_NODES = {
    "adHocSubProcess": Family.SCOPE,
    "complexGateway": Family.GATEWAY,
}
_SPELLED_OUT = {"1": "true", "0": "false"}


def named_after(tag: str) -> str:
    """The capability for a tag. An entry for the tag keeps that name, so adapters that declare it stand."""
    return re.sub("(?=[A-Z])", "-", tag.removesuffix("EventDefinition")).lower()


def uncatalogued() -> dict[str, Capability]:
    """By tag: the nodes of BPMN that have no entry."""
    known = {kind.tag for kind in catalogue.ELEMENTS} | {kind.tag for kind in catalogue.DEFINITIONS}
    tags = (tag for tag in _OTHER_NODES if tag not in known)
    return {tag: Capability(named_after(tag), f"`{tag}`") for tag in tags}


def node_families() -> dict[str, Family]:
    """By tag, for every flow node of BPMN, with or without an entry."""
    return _OTHER_NODES | {kind.tag: kind.family for kind in catalogue.ELEMENTS if kind.family.is_flow_node}


@lru_cache(maxsize=256)
def definition_kind(tag: str) -> DefinitionKind | None:
    return next((kind for kind in catalogue.DEFINITIONS if kind.tag == tag), None)


def element_kind(tag: str, attributes: Mapping[str, str] | etree.Element) -> ElementKind | None:
    """Of the kinds with this tag, the one whose attribute it has, or else the first."""
    kinds = _with_tag(tag)
    for kind in kinds:
        for name, value in kind.attributes.items():
            given = attributes.get(name, "").strip()
            if _SPELLED_OUT.get(given, given) == value:
                return kind
    return kinds[0] if kinds else None


@lru_cache(maxsize=256)
def _with_tag(tag: str) -> list[ElementKind]:
    return [kind for kind in catalogue.ELEMENTS if kind.tag == tag]


def position_of(event: ElementKind, scope: ElementKind | None) -> Position:
    """The scope is None for a process. A gateway's arm is given as `CATCH`: only its flows tell."""
    if event.tag != catalogue.START_EVENT.tag:
        return event.positions[0]
    if scope is not catalogue.EVENT_SUB_PROCESS:
        return Position.SUB_PROCESS_START if scope else Position.PROCESS_START
    return Position.INTERRUPTING_START if event is catalogue.START_EVENT else event.positions[0]
