"""SpiffWorkflow behind the protocol."""

from conformance.adapters.spiff.adapter import SpiffAdapter

__all__ = ["SpiffAdapter"]
