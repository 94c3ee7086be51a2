"""The open search with nothing clever in it: every value at every moment, every schedule, a ticking clock.

It shares the engine and the search of schedules with the real one, and nothing else.
"""

from datetime import timedelta
from functools import partial
from itertools import product

from conformance.scenarios.plan import Request
from conformance.verification.exploring.fingerprints import Fingerprints
from conformance.verification.exploring.moves import SearchObserver, fork, make, manual_scheduler
from conformance.verification.exploring.search import Search
from refengine import Engine, State, load
from refengine.core.steps import Run

DOMAINS = {"a": (0, 1, 2), "b": (False, True)}


class Visits(SearchObserver):
    def __init__(self):
        self.reached = set()

    def before(self, engine, move):
        if isinstance(move, Run):
            self.reached.add(move.token.node.id)

    def after(self, engine, move):
        for instance in engine.instances:
            self.reached.update(instance.completed)
            self.reached.update(join.id for scope in instance.scopes.values() for join in scope.held)
            instance.completed.clear()


def anything(names):
    """The outside of one process, which may write these variables."""
    writes = [dict(zip(names, each, strict=True)) for each in product(*(DOMAINS[name] for name in names))]
    return partial(_requests, writes=writes)


def work_and_time(engine):
    """The outside of pools that get all their messages from each other."""
    if not engine.instances:
        return [Request("start", {"process": "p", "instance": "i", "variables": {}})]
    addresses = {"p": {"instance": "i"}, "q": {"instance": None, "process": "q", "nth": 1}}
    return [
        *(
            Request("complete", {**addresses[each.process.id], "element": task, "variables": {}})
            for each in engine.instances
            for task in sorted({token.node.id for token in each.parked})
        ),
        *([Request("advance", {"duration": "PT30M"})] if engine.clock.alarms else []),
    ]


def _requests(engine, writes):
    if not engine.instances:
        return [Request("start", {"process": "p", "instance": "i", "variables": each}) for each in writes]
    [instance] = engine.instances
    tasks = sorted({token.node.id for token in instance.parked})
    catches = any(hasattr(watch.wait.trigger, "code") for watch in instance.armed())
    carrying = [
        ("set", {}),
        ("message", {"name": "go"}),
        *(("complete", {"element": task}) for task in tasks),
        *(
            ("fail", {"element": task, "code": "e"})
            for task in tasks
            if catches and _is_caught(instance, task)
        ),
    ]
    return [
        *(
            Request(op, {"instance": "i", **more, "variables": each})
            for op, more in carrying
            for each in writes
        ),
        Request("signal", {"name": "go"}),
        *([Request("advance", {"duration": "PT30M"})] if engine.clock.alarms else []),
    ]


def _is_caught(instance, task):
    token = next(each for each in instance.parked if each.node.id == task)
    while token and not any(hasattr(watch.wait.trigger, "code") for watch in instance.watches.get(token, ())):
        token = token.scope
    return token is not None


def _key(fingerprints, engine):
    """Timers fire once here, so the time left says all about one."""
    twin, now = fork(engine), engine.clock.now
    twin.clock.alarms = {watch: alarm.due - now for watch, alarm in twin.clock.alarms.items()}
    twin.clock.now = twin.clock.horizon = timedelta(0)
    return fingerprints.of(twin)


def brute_force(xml, outside, most):
    """The elements reached, the failures, and whether it can come to be unable to end. None if too large."""
    first = Engine(manual_scheduler, visits := Visits())
    first.deploy(load(xml))
    fingerprints, failures, targets, ends = Fingerprints(), set(), {}, set()
    pending = [(_key(fingerprints, first), first)]
    seen = {pending[0][0]}
    for key, engine in pending:
        if len(pending) > most:
            return None
        if engine.instances and all(each.state is not State.ACTIVE for each in engine.instances):
            ends.add(key)
            continue
        for request in outside(engine):
            if make(twin := fork(engine), request):
                continue
            found = Search([twin], reduce=False, max_states=most).run()
            if not found.complete or found.endless:
                return None
            for ending in found.endings:
                failures.add(ending.engine.instances[0].failure)
                targets.setdefault(key, set()).add(target := _key(fingerprints, ending.engine))
                pending += [] if target in seen else [(target, ending.engine)]
                seen.add(target)
    while more := {key for key in targets.keys() - ends if targets[key] & ends}:
        ends |= more
    return visits.reached, failures - {""}, ends != seen
