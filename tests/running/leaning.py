"""A user's scenario that leans on a ruling, and an engine that decides it otherwise."""

RULING = "RULING:start-without-message"
SHOP = """Given the process "shop":
  | id    | element     | trigger       | next |
  | taken | start event | message order | pack |
  | pack  | user task   |               |      |
"""
DISSENTER = "mutant:start-needs-its-message"
BY_HAND = 'And an instance "a" of "shop" started\nThen the instance "a" is waiting at "pack"\n'
LEANING = f"Feature: f\n@BPMN:message-start\nScenario: s\n{SHOP}{BY_HAND}"
