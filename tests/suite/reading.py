"""What these tests read from a scenario's tags and models."""

from refengine import load
from refengine.core.model import Role


def tagged(scenario, kind):
    return {tag.removeprefix(f"@{kind}:") for tag in scenario.tags if tag.startswith(f"@{kind}:")}


def processes_of(scenario):
    return [process for xml in scenario.plan.models for process in load(xml).processes]


def position_of(wait, owner):
    if wait.role is Role.CATCH:
        return "catch" if wait.event == owner.id else "gateway-arm"
    manner = "interrupting" if wait.interrupting else "non-interrupting"
    return f"{manner}-boundary" if wait.role is Role.BOUNDARY else f"{manner}-start"
