"""Variables that belong to one visit of a node, and the mappings that fill them and hand them on."""

from refengine.elements.data import differences as differences
from refengine.elements.data import reading as reading
