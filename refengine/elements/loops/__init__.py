"""Standard loops and multi-instance activities (BPMN 13.3.6, 13.3.7)."""

from refengine.elements.loops import footprints as footprints
from refengine.elements.loops import reading as reading
