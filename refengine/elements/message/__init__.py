"""A message has one receiver, and is not kept if there is none (BPMN 8.4.2, 10.5.1).

One from outside may name its instance. Any other is a letter: its address picks the waits that could take
it, and its key picks among those by their instances' data (`keys`, `waiting`). `delivery` hands it to the
first of them, or starts a process with it. `sending` is the nodes that write letters.

None of this adds to the engine's state: who waits for what is read from the instances. `index` only does
that faster.
"""

from refengine.elements.message.waiting import Message

__all__ = ["Message"]
