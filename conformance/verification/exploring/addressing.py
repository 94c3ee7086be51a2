"""Which differences between like things the steps after a search can see."""

from attrs import frozen


@frozen
class Addressing:
    """A search need not try the orders that nothing will tell apart."""

    by_age: bool = True  # A request goes to the task that has waited longest, or the wait armed first.
    by_number: bool = True  # A step names the nth iteration, or the nth instance that the engine started.


NOTHING_FOLLOWS = Addressing(by_age=False, by_number=False)
