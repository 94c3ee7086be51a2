from conformance.verification.checking.shrinking import shrink


def test_only_the_tapes_and_choices_that_the_fault_needs_are_left_and_at_their_lowest():
    def shows_fault(tapes):
        first, *others = (tape.ljust(2, b"\0") for tape in tapes)
        return first[1] % 7 == 3 and any(tape[0] % 2 for tape in others)

    assert shrink((bytes([9, 73, 5]), bytes([2, 2]), bytes([201, 8]), bytes([4])), shows_fault) == (
        bytes([0, 3]),
        bytes([1]),
    )
