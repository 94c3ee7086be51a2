"""Simpler tapes of choices that still show a fault. Zero is the simplest choice, and a tape ends in zeros."""

from collections.abc import Callable, Iterator

_LOW_CHOICES = 16  # Most choices have fewer options.

Tapes = tuple[bytes, ...]  # The first is needed. Any of the others can go.


def shrink(tapes: Tapes, shows_fault: Callable[[Tapes], bool]) -> Tapes:
    """Go round the candidates until none shows it. After one that does, go on from the same place."""
    candidates, place, misses = list(_simpler_than(tapes)), 0, 0
    while misses < len(candidates):
        place %= len(candidates)
        if shows_fault(candidates[place]):
            tapes = candidates[place]
            candidates, misses = list(_simpler_than(tapes)), 0
        else:
            place, misses = place + 1, misses + 1
    return tapes


def _simpler_than(tapes: Tapes) -> Iterator[Tapes]:
    """With fewer tapes, or with a simpler one."""
    for start, end in _stretches(len(tapes) - 1):
        yield tapes[: start + 1] + tapes[end + 1 :]
    for index, tape in enumerate(tapes):
        for simpler in _simpler_tapes(tape):
            yield (*tapes[:index], simpler, *tapes[index + 1 :])


def _simpler_tapes(tape: bytes) -> Iterator[bytes]:
    """With a stretch cut out or set to zero, or with one choice lowered."""
    for start, end in _stretches(len(tape)):
        yield tape[:start] + tape[end:]
        if any(tape[start:end]):
            yield tape[:start] + bytes(end - start) + tape[end:]
    for place, choice in enumerate(tape):
        for lower in range(1, min(choice, _LOW_CHOICES)):
            yield tape[:place] + bytes([lower]) + tape[place + 1 :]


def _stretches(length: int) -> Iterator[tuple[int, int]]:
    """The longest first, and of those the last."""
    size = length
    while size:
        yield from ((max(end - size, 0), end) for end in range(length, 0, -size))
        size //= 2
