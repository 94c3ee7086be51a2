"""Whether a step is local: nothing that could come first can cancel it, change it, or be changed by it."""

from collections.abc import Iterator, Mapping, Set

from attrs import frozen

from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.independence import Independence
from conformance.verification.exploring.joins import moves_unnoticed
from conformance.verification.exploring.prospects import Prospect
from conformance.verification.exploring.symmetry import are_interchangeable
from refengine import Engine, Instance
from refengine.core.instance import Arrived, Finished, Token, Triggered, Watch, outwards
from refengine.core.model import Container, Process, Role
from refengine.core.steps import Apply, Deliver, EngineStep, Run
from refengine.elements.calls.calling import Returning
from refengine.elements.loops.repeating import Iterating, Repetition
from refengine.elements.reachability import flows_out_of


@frozen
class Locality:
    engine: Engine
    known: Mapping[Process, Independence]
    fallible: Set[str]  # Processes. A failure cancels every track of its instance.
    addressing: Addressing

    def is_local(self, instance: Instance, step: EngineStep) -> bool:
        match step, instance.queue[0] if instance.queue else None:
            case (Run(token=token), _) | (Apply(), Arrived(token)) if instance.holds(token):
                return self._runs_locally(self._prospect(instance, token))
            case Apply(), Finished(token, ()) | Iterating(token) | Returning(token) if instance.holds(token):
                return self._finishes_locally(self._prospect(instance, token))
            case (Apply(), Triggered(watch, None)) | (Deliver(Watch() as watch), _):
                is_void = self.engine.loop.voided(instance, watch)
                return is_void or self._fires_locally(self._prospect(instance, watch.owner))
            case Apply(), Arrived() | Finished(_, ()):
                return True  # Its token has been cancelled, so it does nothing.
        return False

    def _prospect(self, instance: Instance, token: Token) -> Prospect:
        return Prospect(self.engine, instance, self.known[instance.process], token)

    def _with_callers(self, prospect: Prospect) -> Iterator[Prospect]:
        """Its own, then that of each call that led to its instance."""
        yield prospect
        while caller := prospect.instance.caller:
            prospect = self._prospect(self.engine.instances[caller.instance], caller.returning.token)
            yield prospect

    def _runs_locally(self, prospect: Prospect) -> bool:
        token, node = prospect.still, prospect.still.node
        if not (
            self._is_alone(prospect) and self._is_quiet(prospect, token) and self._has_no_rival(prospect)
        ):
            return False
        if prospect.known.footprints[node].calls:
            return not (self.addressing.by_number or prospect.known.serves_oldest)
        # A loop may turn out to be empty.
        opens = isinstance(node, Container) and bool(node.entries) and not isinstance(node, Repetition)
        return node.is_wait_state or opens or self._leaves_unnoticed(prospect)

    def _finishes_locally(self, prospect: Prospect) -> bool:
        is_undisturbed = self._is_alone(prospect) and self._is_quiet(prospect, prospect.still)
        return is_undisturbed and self._leaves_unnoticed(prospect)

    def _fires_locally(self, prospect: Prospect) -> bool:
        """A catch with one trigger has no rival, and only passes its token on."""
        node = prospect.still.node
        is_only_wait = len(node.waits) == 1 and node.waits[0].event == node.id
        return is_only_wait and self._is_alone(prospect) and self._leaves_unnoticed(prospect)

    def _is_alone(self, prospect: Prospect) -> bool:
        """Its work concerns nobody else, and nothing can cancel it first."""
        footprint = prospect.known.footprints.get(prospect.still.node)
        if not footprint or footprint.throws or footprint.fires_watches or footprint.recalls:
            return False
        return (
            not footprint.cancels_its_scope
            and self._has_its_data(prospect, prospect.still)
            and self._is_safe(prospect)
        )

    def _has_its_data(self, prospect: Prospect, token: Token) -> bool:
        known = prospect.known
        wakes = known.writes_wake and known.footprints[token.node].writes
        return not (wakes or known.data.is_raced_for(prospect.instance, token))

    def _is_safe(self, own: Prospect) -> bool:
        """A called instance is cancelled with any of the calls that led to it."""
        for prospect in self._with_callers(own):
            known, token = prospect.known, prospect.still
            if (
                known.process.id in self.fallible
                or token.node in known.summoned
                or prospect.may_be_cancelled()
            ):
                return False
            if prospect is not own and prospect.may_be_interrupted(token):
                return False
            if prospect.instance.caller and (prospect.is_restless or prospect.may_throw()):
                return False
        return True

    def _is_quiet(self, prospect: Prospect, owner: Token) -> bool:
        """None of its waits can fire before the engine settles, so it cannot matter when they are armed."""
        return not any(prospect.may_fire(owner, wait) for wait in owner.node.waits)

    def _has_no_rival(self, prospect: Prospect) -> bool:
        """Tasks and messages are served oldest first, which matters where the tokens can be told apart."""
        known, instance, token = prospect.known, prospect.instance, prospect.still
        node = token.node
        queues = [queue for wait in node.waits if (queue := known.footprints[wait.trigger].queue)]
        parks = node.is_wait_state and not any(wait.role is Role.CATCH for wait in node.waits)
        if not (self.addressing.by_age and (queues or parks)):
            return True
        if any(known.queues[queue] > 1 for queue in queues):
            return False
        if token.scope is None or (token.scope is instance.root and node.is_wait_state and not node.data):
            return True
        arriving = (*instance.ready, *(each.token for each in instance.queue if isinstance(each, Arrived)))
        others = (each for each in arriving if each.node is node and each is not token)
        alike = all(are_interchangeable(instance, token, each, self.addressing) for each in others)
        return alike and node not in prospect.reach.entered

    def _leaves_unnoticed(self, own: Prospect) -> bool:
        """A token that ends may be the last of its scope, which then leaves too, and so on outwards."""
        for prospect in self._with_callers(own):
            known, instance = prospect.known, prospect.instance
            if known.has_joins and not moves_unnoticed(instance, prospect.still):
                return False
            for token in outwards(prospect.still):
                is_other = token is not own.still
                if token.node in known.remembered:
                    return False
                if is_other and not (self._is_quiet(prospect, token) and self._has_its_data(prospect, token)):
                    return False
                if flows_out_of(token.node):
                    return True
        return True
