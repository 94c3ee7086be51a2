"""A pair of link events is a sequence flow that is not drawn, inside one scope (BPMN Table 10.98)."""

from collections import defaultdict

from attrs import frozen

from refengine.bpmn.catalogue import CATCH_EVENT, LINK, THROW_EVENT
from refengine.bpmn.document import BPMN, derived_once
from refengine.core.instance import Instance, Token
from refengine.core.model import Flow, Node
from refengine.core.tracks import Tracks
from refengine.footprints import touches_nothing
from refengine.loading.place import Place
from refengine.loading.registry import reads
from refengine.loading.scopes import ScopeReader


@frozen(eq=False, kw_only=True)
class Link(Node):
    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        tracks.leave(instance, token)


@reads(THROW_EVENT, defined_as=LINK)
def read_source(place: Place) -> Link:
    common, name = place.common(), _name(place)
    targets = _targets(place.scope).get(name, [])
    if common["outgoing"] or common["default"]:
        place.reject("no flow may leave the source of a link")
    if name and not targets:
        place.reject(f"no catch event of its own scope has the link {name!r}, {_why_not(place, name)}")
    if targets and not _agrees_with(place, targets[0]):
        place.refuse(f"its link's `target` is not that of {targets[0]!r}, which has its name")
    common["outgoing"] = tuple(Flow(target) for target in targets)
    return Link(**common)


@reads(CATCH_EVENT, defined_as=LINK)
def read_target(place: Place) -> Link:
    name = _name(place)
    if place.scope.wiring.incoming[place.id]:
        place.reject("no flow may enter the target of a link")
    if name and (first := _targets(place.scope)[name][0]) != place.id:
        place.reject(f"{first!r} is the target of the link {name!r} already")
    place.scope.jumped_to.add(place.id)
    return Link(**place.common())


def _why_not(place: Place, name: str) -> str:
    """A modeller may take the name from a label, with the line breaks that it was drawn with."""
    alike = [other for other in _targets(place.scope) if other.split() == name.split()]
    return f"and {alike[0]!r} differs in its white space" if alike else "and a link cannot cross scopes"


def _agrees_with(source: Place, target: str) -> bool:
    """A source may also refer to its target's definition. A reference to the event itself is as clear."""
    reference, place = source.definitions[0][1].findtext(f"{BPMN}target", ""), source.scope.places[target]
    return not reference.strip() or source.document.find(reference) in (
        place.definitions[0][1],
        place.element,
    )


def _name(place: Place) -> str:
    name = place.definitions[0][1].get("name", "")
    if len(place.definitions) > 1:
        place.refuse("an event with several links is not supported")
    if not name.strip():
        place.reject("its link has no name")
    return name


@derived_once
def _targets(scope: ScopeReader) -> dict[str, list[str]]:
    """The ids of the scope's catch events, by the name of their link."""
    targets = defaultdict(list)
    for place in scope.places.values():
        for kind, definition in place.definitions if place.tag == CATCH_EVENT.tag else ():
            if kind is LINK:
                targets[definition.get("name", "")].append(place.id)
    return targets


touches_nothing(Link)
