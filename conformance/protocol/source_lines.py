"""An engine's messages about a model that we rewrote must still point into the user's file."""

from lxml import etree

from refengine.bpmn.document import Element


def on_the_same_lines(root: Element) -> str:
    """The XML, with a line break before an element for each that parsing or rewriting has taken away."""
    line = 1
    for event, element in etree.iterwalk(root, events=("start", "end")):
        parent = element.getparent()
        if event == "start" and parent is not None and (missing := (element.sourceline or 0) - line) > 0:
            line += missing
            if (previous := element.getprevious()) is not None:
                previous.tail = (previous.tail or "") + "\n" * missing
            else:
                parent.text = (parent.text or "") + "\n" * missing
        line += ((element.text if event == "start" else element.tail) or "").count("\n")
    return etree.tostring(root, encoding="unicode")
