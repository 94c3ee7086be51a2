"""The shipped suite on the reference engine, under pytest-bdd."""

from conformance.bindings.pytest_bdd import scenarios

scenarios()
