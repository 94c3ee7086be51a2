"""Misreadings of the file. Each edits the XML into what such an engine takes it to say."""

from contextlib import suppress
from typing import ClassVar

from lxml import etree

from conformance.errors import Refusal
from conformance.mutants.mutant import MutantAdapter, breaks
from conformance.protocol import Json
from refengine import ModelError
from refengine.bpmn.document import BPMN_NAMESPACE, Element, parse_xml, text_of
from refengine.bpmn.events import CONFORMANCE_NAMESPACE
from refengine.bpmn.formulas import parse_condition
from refengine.bpmn.language.expressions import can_be_boolean
from refengine.bpmn.language.paths import parse_path

PREFIXES = {"b": BPMN_NAMESPACE, "conf": CONFORMANCE_NAMESPACE}


class Misreader(MutantAdapter):
    """Overlooks the elements that `misread` selects, unless `edit` says what else becomes of them."""

    misread: ClassVar[str]

    def edit(self, element: Element) -> None:
        if (parent := element.getparent()) is not None:
            parent.remove(element)

    def deploy(self, xml: str, model: Json | None = None) -> None:
        with suppress(ModelError):  # The reference refuses it below.
            root = parse_xml(xml)
            if misread := root.xpath(self.misread, namespaces=PREFIXES):
                for element in misread:
                    self.edit(element)
                xml = etree.tostring(root, encoding="unicode")
        super().deploy(xml, model)


class _Rejecter(Misreader):
    def edit(self, element: Element) -> None:
        raise Refusal("rejected", "a condition is not allowed here")


@breaks("SRD-048:FR-2")
class EmptyDependenciesAccepted(Misreader):
    """An empty dependency list is taken for none."""

    misread = "//conf:dependencies[not(conf:path)]"


@breaks("SRD-048:FR-2")
class MalformedPathAccepted(Misreader):
    """A dependency that does not parse is kept, and matches nothing."""

    misread = "//conf:path"

    def edit(self, element: Element) -> None:
        try:
            parse_path(text_of(element))
        except ValueError:
            element.text = "no_such_variable"


@breaks("SRD-048:FR-3")
class NonBooleanAccepted(Misreader):
    """A condition that cannot be boolean is deployed, and is never true."""

    misread = "//b:condition"

    def edit(self, element: Element) -> None:
        with suppress(ValueError):
            if not can_be_boolean(parse_condition(element)):
                element.text = "false"


@breaks("SRD-048:FR-4")
class ConditionalStartAccepted(Misreader):
    """A process that starts on a condition is deployed, with a plain start."""

    misread = "//b:process/b:startEvent/b:conditionalEventDefinition"


@breaks("SRD-048:FR-4")
class ConditionalHandlerRejected(_Rejecter):
    """The ban on conditional starts is applied to event sub-processes too."""

    misread = "//b:startEvent/b:conditionalEventDefinition"


@breaks("SRD-048:FR-5")
class ConditionalBoundaryRejected(_Rejecter):
    """A condition is not among the triggers that a boundary may have."""

    misread = "//b:boundaryEvent/b:conditionalEventDefinition"


class _NamedById(Misreader):
    def edit(self, element: Element) -> None:
        element.set("name", element.get("id", ""))


@breaks("SRD-020:FR-2", fault="id-taken-for-name")
class SignalMatchedById(_NamedById):
    """A signal is known by its id."""

    misread = "//b:signal"


@breaks("BPMN:message", fault="id-taken-for-name")
class MessageMatchedById(_NamedById):
    """A message is known by its id."""

    misread = "//b:message"


@breaks("SRD-020:FR-6")
class SignalEndIsPlain(Misreader):
    """A signal end event throws nothing."""

    misread = "//b:endEvent/b:signalEventDefinition"


@breaks("BPMN:terminate")
class TerminateIsPlain(Misreader):
    """A terminate end event ends only its own token."""

    misread = "//b:terminateEventDefinition"


@breaks("BPMN:multiple-definitions")
class FirstDefinitionOnly(Misreader):
    """Only the first definition of an event is read."""

    misread = (
        "//b:*/b:*[contains(local-name(), 'EventDefinition')][position() > 1][not(parent::b:definitions)]"
    )
