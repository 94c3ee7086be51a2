"""The reference engine under random legal schedules: a correct engine that promises no particular order."""

from functools import partial
from random import Random

from conformance.adapters.reference import ReferenceAdapter
from conformance.protocol import Json
from refengine import Engine
from refengine.schedules import at_random


class ShuffledAdapter(ReferenceAdapter):
    def __init__(self) -> None:
        super().__init__(partial(Engine, partial(at_random, Random(0))))

    def hello(self, protocol: int) -> Json:
        hello = super().hello(protocol)
        hello["capabilities"].remove("document-order")
        return hello | {"name": "shuffled"}
