"""What a random run does, in a form that can be played again and made smaller."""

from collections.abc import Callable, Iterator
from random import Random

from attrs import evolve, frozen

from conformance.scenarios.scenario import Step
from conformance.verification.generating.shrinking import shortcuts, smaller_in_place

_STEPS_TO_SETTLE = 200
_FEW_STEPS = 16
_CHOICES = 64
_OTHER_SCHEDULES = 8


@frozen
class Stretch:
    """The engine takes so many steps, or fewer if it settles. The tape chooses each."""

    length: int
    tape: bytes


Script = tuple[Step | Stretch, ...]
_SETTLING = Stretch(_STEPS_TO_SETTLE, b"")


def draw_stretch(random: Random) -> Stretch:
    length = random.choice((_STEPS_TO_SETTLE, 0, random.randint(1, _FEW_STEPS)))
    return Stretch(length, random.randbytes(_CHOICES))


def steps_of(script: Script) -> tuple[Step, ...]:
    return tuple(each for each in script if isinstance(each, Step))


def shrink(script: Script, up_to_fault: Callable[[Script], Script | None]) -> Script:
    """`up_to_fault` plays a script, and gives as much of it as it took to show the fault, if it shows."""
    passed: set[tuple[Step, ...]] = set()  # Not every edit of a table makes it shorter, so they can go round.

    def candidates(script: Script) -> Iterator[Script]:
        passed.add(steps_of(script))
        smaller = [each for each in _with_smaller_steps(script) if steps_of(each) not in passed]
        yield from smaller
        # In a smaller model the same tape makes other choices, and may miss a race that is still there.
        for seed in range(_OTHER_SCHEDULES):
            yield from (_rescheduled(each, Random(seed)) for each in smaller)
        yield from _with_a_simpler_schedule(script)

    while simpler := next(filter(None, map(up_to_fault, candidates(script))), None):
        script = simpler
    return script


def _with_smaller_steps(script: Script) -> Iterator[Script]:
    whole = steps_of(script)
    for steps in map(iter, (*smaller_in_place(whole), *shortcuts(whole))):
        kept = [next(steps) if isinstance(each, Step) else each for each in script]
        added = [each for step in steps for each in (_SETTLING, step, _SETTLING)]
        yield tuple(filter(None, kept + added))


def _rescheduled(script: Script, random: Random) -> Script:
    drawn = [each for step in steps_of(script) for each in (step, draw_stretch(random))]
    return (*drawn, evolve(_SETTLING, tape=random.randbytes(_CHOICES)))


def _with_a_simpler_schedule(script: Script) -> Iterator[Script]:
    for index, each in enumerate(script):
        if isinstance(each, Stretch) and each.length:
            yield script[:index] + script[index + 1 :]
            if each.tape:
                yield (*script[:index], evolve(each, tape=b""), *script[index + 1 :])
