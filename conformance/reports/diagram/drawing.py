"""Shapes, labels and lines on a plane, with y growing downwards."""

from attrs import Factory, define, frozen

from refengine.bpmn.document import BPMN, Element
from refengine.bpmn.kinds import Family
from refengine.bpmn.recognising import node_families

Point = tuple[int, int]

_FAMILIES: dict[object, Family] = {BPMN + tag: family for tag, family in node_families().items()}


def family_of(element: Element) -> Family | None:
    """What decides its shape. None if it is no flow node."""
    return _FAMILIES.get(element.tag)


@frozen
class Box:
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)


def centred(x: int, y: int, width: int, height: int) -> Box:
    return Box(x - width // 2, y - height // 2, width, height)


@define
class Drawing:
    shapes: dict[Element, Box] = Factory(dict)  # A container comes before what it holds.
    labels: dict[Element, Box] = Factory(dict)
    lines: dict[Element, list[Point]] = Factory(dict)

    def include(self, other: "Drawing", dx: int, dy: int) -> None:
        self.shapes |= {element: box.moved(dx, dy) for element, box in other.shapes.items()}
        self.labels |= {element: box.moved(dx, dy) for element, box in other.labels.items()}
        self.lines |= {flow: [(x + dx, y + dy) for x, y in line] for flow, line in other.lines.items()}

    def extent(self) -> Box:
        points = [point for line in self.lines.values() for point in line]
        for box in (*self.shapes.values(), *self.labels.values()):
            points += (box.x, box.y), (box.x + box.width, box.y + box.height)
        xs, ys = zip(*points or [(0, 0)], strict=True)
        x, y = min(xs), min(ys)
        return Box(x, y, max(xs) - x, max(ys) - y)
