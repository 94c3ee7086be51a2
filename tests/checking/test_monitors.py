"""Each invariant is broken by some engine, and its monitor says so."""

import pytest

from conformance.mutants import mutant_named
from conformance.mutants.substitution import engine_with
from conformance.scenarios.scenario import Step
from conformance.verification.checking.checklist import DECIDABLE, INVARIANTS
from conformance.verification.checking.exhaustive import ExhaustiveSearch
from conformance.verification.checking.systems import System, systems
from conformance.verification.checking.variants import VARIANTS
from refengine import Engine
from tests.checking.faults import (
    AnnouncesVoidedFires,
    Deaf,
    DeliversToNone,
    DeliversTwice,
    DisarmsItsCallee,
    ForgetsToCancelItsCallee,
    GatewayStays,
    HandsNothingOver,
    JoinsAtOnce,
    KeepsVariables,
    Level,
    LinkKeepsItsToken,
    LosesDeliveries,
    NeverReturns,
    NeverUnsubscribes,
    NewestCommitFirst,
    ReversedSweep,
    SkipsDeclared,
    SweepsForEver,
    ThrowsWithNoKey,
    TrackResetsEdges,
)
from tests.suite.ignoring import NeverSweeps

BREAKERS = {
    "write-goes-to-nearest-declaration": mutant_named("visits-share-data").engine_type,
    "local-data-ends-with-its-visit": engine_with(KeepsVariables),
    "outputs-arrive-at-completion": engine_with(HandsNothingOver),
    "no-callee-outlives-its-call": engine_with(ForgetsToCancelItsCallee),
    "a-call-waits-for-one-callee": engine_with(NeverReturns),
    "no-write-across-a-call": mutant_named("callee-shares-variables").engine_type,
    "message-has-one-receiver": mutant_named("thrown-to-every-instance").engine_type,
    "message-keeps-to-its-key": engine_with(ThrowsWithNoKey),
    "message-finds-its-receiver": mutant_named("thrown-only-along-flows").engine_type,
    "single-writer": engine_with(TrackResetsEdges),
    "commits-swept-in-order": engine_with(NewestCommitFirst),
    "every-commit-swept": engine_with(NeverSweeps),
    "one-sweep-one-state": VARIANTS["lock-per-read"],
    "fires-in-arming-order": engine_with(ReversedSweep),
    "no-fire-after-disarming": engine_with(AnnouncesVoidedFires),
    "no-fire-without-edge": engine_with(Level),
    "every-seen-edge-fires": engine_with(Deaf),
    "no-lasting-change-unseen": engine_with(SkipsDeclared),
    "gateway-has-one-winner": engine_with(GatewayStays),
    "broadcast-reaches-only-its-catchers": engine_with(DeliversTwice),
    "broadcast-reaches-all-its-catchers": engine_with(DeliversToNone),
    "delivery-arrives-once": LosesDeliveries,
    "delivery-wakes-its-own-wait": VARIANTS["stale-delivery"],
    "nothing-leaks": engine_with(NeverUnsubscribes),
    "every-schedule-settles": engine_with(SweepsForEver),
    "no-deadlock": VARIANTS["unbuffered-queue"],
    "innermost-catcher-takes-a-throw": mutant_named("error-to-outermost").engine_type,
    "interrupting-catch-leaves-no-work": mutant_named("error-leaves-work-behind").engine_type,
    "escalation-lets-thrower-go-on": mutant_named("escalation-ends-thrower").engine_type,
    "join-waits-for-its-tokens": engine_with(JoinsAtOnce),
    "join-takes-one-from-each-flow": mutant_named("inclusive-join-consumes-spares").engine_type,
    "join-waits-for-no-other": mutant_named("inclusive-join-asked-on-arrival").engine_type,
    "all-triggers-before-a-fire": mutant_named("any-trigger-will-do").engine_type,
    "last-trigger-fires": mutant_named("triggers-in-listed-order").engine_type,
    "link-passes-one-token": engine_with(LinkKeepsItsToken),
    "only-completed-work-is-undone": mutant_named("compensated-again").engine_type,
    "a-throw-finds-completed-work": mutant_named("compensation-ignored").engine_type,
    "undone-against-the-flows": mutant_named("compensates-forwards").engine_type,
    "cancel-stops-work-first": mutant_named("cancel-stops-work-last").engine_type,
    "cancel-boundary-fires-last": mutant_named("cancel-leaves-at-once").engine_type,
    "timer-fires-only-when-due": mutant_named("cycle-count-ignored").engine_type,
    "due-timer-fires": mutant_named("start-timer-never-set").engine_type,
    "next-iteration-begins-when-due": mutant_named("maximum-counts-repeats").engine_type,
    "only-completion-cancels-iterations": mutant_named("completion-cancels-nothing").engine_type,
    "no-token-leaves-a-running-loop": mutant_named("each-iteration-sends-a-token").engine_type,
    "boundary-ends-every-iteration": mutant_named("boundary-interrupts-one-iteration").engine_type,
    "dependencies-neutral-by-default": engine_with(SkipsDeclared),
}


LIKELY = (
    "with raise",
    "with throw",
    "key",
    "wait",
    "boundaries with raise, lower",
    "gateway with raise, throw",
)
LIKELIEST_FIRST = sorted(systems(2), key=lambda each: not each.name.endswith(LIKELY))


def breaks(engine_type, invariant, among):
    search = ExhaustiveSearch(engine_type, max_states=5000)
    return any(invariant in search.of(system, DECIDABLE).broken for system in among)


@pytest.mark.parametrize("invariant", sorted(INVARIANTS))
def test_the_exhaustive_search_finds_the_broken_invariant(invariant):
    assert breaks(BREAKERS[invariant], invariant, LIKELIEST_FIRST)


@pytest.mark.parametrize(
    ("invariant", "engine_type"),
    [
        ("single-writer", engine_with(DisarmsItsCallee)),
        ("innermost-catcher-takes-a-throw", mutant_named("throw-climbs-one-call").engine_type),
        ("interrupting-catch-leaves-no-work", engine_with(ForgetsToCancelItsCallee)),
        ("no-deadlock", engine_with(NeverReturns)),
    ],
)
def test_an_invariant_that_allows_for_calls_can_still_be_broken_across_one(invariant, engine_type):
    calling = (each for each in systems(1) if each.name.startswith(("two calls", "a return")))
    assert breaks(engine_type, invariant, calling)


@pytest.mark.parametrize(
    "rows",
    [
        [("mail", "catch event", "message mail"), ("wait", "catch event", "when a")],
        [("mail", "catch event", "all of message mail; when a")],
    ],
)
def test_a_payload_may_fire_a_condition(rows):
    steps = (
        Step("Given", 'the process "main":', table=(("id", "element", "trigger"), *rows)),
        Step("And", "an instance started with a = false"),
        Step("When", 'the message "mail" is sent with a = true'),
    )
    found = ExhaustiveSearch(Engine).of(System("a payload", steps))
    assert not found.broken


def test_a_sender_may_end_with_a_delivery_still_in_its_queue():
    system = next(each for each in systems(1) if each.name.endswith("a new key"))
    found = ExhaustiveSearch(engine_with(DeliversTwice), max_states=400).of(system)
    assert found.broken == {"broadcast-reaches-only-its-catchers"}


def test_what_is_decided_is_not_sought_again_but_every_invariant_is():
    system = next(each for each in systems(2) if each.name == "boundaries with raise, lower")
    search = ExhaustiveSearch(BREAKERS["fires-in-arming-order"])
    whole = search.of(system)
    assert {"no-edge-is-lost", "fires-in-arming-order"} <= whole.examples.keys()
    spared = search.of(system, DECIDABLE)
    assert spared.examples == {name: whole.examples[name] for name in whole.broken}
    assert spared.explored.keys() == INVARIANTS
