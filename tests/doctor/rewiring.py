"""The reference adapter with a wire loose."""

import re
from functools import partial

from conformance.adapters.reference import ReferenceAdapter


def rewired(**changes):
    """Each change is given the reference's own method, then the request's fields."""
    adapter = ReferenceAdapter()
    for op, change in changes.items():
        setattr(adapter, op, partial(change, getattr(adapter, op)))
    return adapter


def observing(change):
    return lambda own: {"instances": [each | change(each) for each in own()["instances"]]}


def declining(*names):
    def hello(own, protocol):
        reply = own(protocol)
        return reply | {"capabilities": [name for name in reply["capabilities"] if name not in names]}

    return hello


def rewriting(pattern, replacement):
    return lambda own, xml: own(re.sub(pattern, replacement, xml, flags=re.S))
