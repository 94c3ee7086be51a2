"""A runner for an exported suite, after docs/export.md. It imports nothing of the kit.

Usage: python runner.py DIRECTORY ADAPTER-COMMAND...
"""

import json
import subprocess
import sys
from pathlib import Path


def same(one, other):
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def holds(expect, observation, error):
    match expect:
        case {"type": "one-of", "alternatives": rows}:
            return any(all(holds(each, observation, error) for each in row) for row in rows)
        case {"type": "answered", "refusal": kind}:
            return error == kind
        case {"type": "hub-waiters", "names": names}:
            return sorted(observation["waiters"]) == sorted(names)
        case {"type": "instance-count", "process": process, "count": count}:
            return [each["process"] for each in observation["instances"]].count(process) == count
        case {"type": "called-by", "subject": subject, "caller": caller}:
            parent = (find(subject, observation) or {}).get("parent")
            return parent is not None and observation["instances"][parent] is find(caller, observation)
    instance = find(expect["subject"], observation)
    return instance is not None and holds_of(instance, expect)


def find(subject, observation):
    wanted = subject["process"], subject["name"]
    found = [each for each in observation["instances"] if (each["process"], each["instance"]) == wanted]
    return found[subject["nth"] - 1] if len(found) >= subject["nth"] else None


def holds_of(instance, expect):
    completed, waiting, active = instance["completed"], instance["waiting"], instance["state"] == "active"
    match expect:
        case {"type": "fired", "elements": elements, "least": least, "most": most}:
            return least <= sum(each in elements for each in completed) <= most
        case {"type": "fired-equally-often", "elements": elements}:
            return len({completed.count(each) for each in elements}) == 1
        case {"type": "fired-in-order", "elements": elements}:
            return [each for each in completed if each in elements] == elements
        case {"type": "waiting-at", "elements": elements}:
            return active and sorted(waiting) == sorted(elements)
        case {"type": "is-waiting", "element": element}:
            return active and element in waiting if expect["waiting"] else element not in waiting
        case {"type": "in-state", "state": state}:
            return instance["state"] == state and (active or not waiting)
        case {"type": "has-ended"}:
            return not active and not waiting
        case {"type": "has-value", "path": path, "value": value}:
            found = instance["variables"]
            for step in path:
                keys = (
                    found if isinstance(found, dict) else range(len(found)) if isinstance(found, list) else ()
                )
                if step not in keys:
                    return False
                found = found[step]
            return same(found, value)
        case {"type": "evaluated", "element": element, "count": count}:
            return instance["evaluations"].get(element, 0) == count
        case {"type": "commit-signals", "count": count}:
            return instance["commit_signals"] == count
        case {"type": "has-facts", "element": element, "kind": kind, "phases": phases}:
            facts = [
                (each["kind"], each["phase"]) for each in instance["facts"] if each["element"] == element
            ]
            wanted, rest = [(kind, phase) for phase in phases], iter(facts)
            return facts == wanted if expect["exactly"] else all(fact in rest for fact in wanted)
    raise ValueError(f"unknown expectation {expect['type']}")


def verdict(scenario, folder, ask, capabilities):
    if "unsupported" in scenario or not set(scenario["needs"]) <= set(capabilities):
        return "unsupported"
    ask(op="reset")
    error = None
    for step in scenario["steps"]:
        if "request" in step:
            xml = {"xml": (folder / step["model"]).read_text("utf-8")} if "model" in step else {}
            error = ask(**step["request"], **xml).get("error", {}).get("kind")
            if error not in (None, step["tolerates"], *step.get("also_tolerates", ())):
                return "unsupported" if error == "unsupported" else "fail"
        elif "expect" in step and not holds(step["expect"], ask(op="observe")["ok"], error):
            return "fail"
    return "pass"


def main(folder, command):
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as adapter:

        def ask(**request):
            print(json.dumps({"id": 1, **request}), file=adapter.stdin, flush=True)
            return json.loads(adapter.stdout.readline())

        capabilities = ask(op="hello", protocol=1)["ok"]["capabilities"]
        for scenario in json.loads((folder / "suite.json").read_text("utf-8"))["scenarios"]:
            print(scenario["id"], verdict(scenario, folder, ask, capabilities))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
