"""What `doctor` finds in an adapter."""

from conformance.judging.doctor.checks import examine
from conformance.protocol.capabilities import UNCATALOGUED
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess


def findings(adapter, deviating=()):
    return {each.check: each for each in examine(Client(lambda: InProcess(adapter)), deviating)}


def failures(adapter):
    return {check: finding for check, finding in findings(adapter).items() if finding.outcome == "failed"}


def outcomes(adapter, **options):
    """Of the checks that are not simply in order."""
    found = findings(adapter, **options).items()
    return {
        check: each.outcome for check, each in found if each.outcome != "ok" and check not in UNCATALOGUED
    }
