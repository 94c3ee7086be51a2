"""Adapters that know only the capabilities of 0.1.0."""

import re

from conformance.adapters.reference import ReferenceAdapter


class First(ReferenceAdapter):
    def hello(self, protocol):
        return super().hello(protocol) | {"name": "first", "capabilities": ["message", "timer", "boundary"]}


class Ignoring(First):
    """It really lacks them: no timer fires, no send task sends, and no association runs."""

    def deploy(self, xml):
        xml = re.sub(r"P1M|P9D", "P999D", xml).replace('<sendTask id="s" messageRef="m"/>', '<task id="s"/>')
        super().deploy(re.sub(r"<dataOutputAssociation>.*</dataOutputAssociation>", "", xml))
