"""A transaction is a sub-process that can be cancelled: its work is stopped, then undone (BPMN 10.3.5)."""

from attrs import frozen

from refengine.bpmn.catalogue import CANCEL, END_EVENT, INTERRUPTING_BOUNDARY, TRANSACTION
from refengine.bpmn.document import BPMN, Document, Element, kind_of
from refengine.bpmn.events import is_handler
from refengine.core.instance import Action, Instance, Token, Watch, outwards
from refengine.core.loop import Loop
from refengine.core.model import Container, Flow, Node, Trigger
from refengine.core.tracks import Tracks
from refengine.elements.boundary import FiredEvent
from refengine.elements.compensation.undoing import Compensation, Undoing, compensation_of, open_inside
from refengine.elements.sub_process import read_as
from refengine.footprints import Footprint, touches, touches_nothing
from refengine.loading.place import Place
from refengine.loading.registry import reads, reads_trigger


@frozen(eq=False, kw_only=True)
class Transaction(Container):
    pass


@frozen(eq=False)
class Cancel(Trigger):
    """Nothing need be told of a watch: the end event looks for it on its transaction."""


@frozen(eq=False, kw_only=True)
class CancelEnd(Node):
    rollback: Undoing  # It leads back here, so that the token can leave once all is undone.

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        is_undone = instance.scopes[token.data_scope].interrupted
        instance.queue.append(Leaving(token) if is_undone else Cancelling(token, self.rollback))


@frozen
class Cancelling(Action):
    rollback: Undoing

    def perform(self, loop: Loop, instance: Instance) -> None:
        """The transaction's other boundaries stay armed while it is undone."""
        transaction, compensation = self.token.data_scope, compensation_of(instance)
        instance.completed.append(self.token.node.id)
        loop.cancel_contents(instance, transaction)
        if transaction.node.waits:  # A repeated one may have none: its boundaries are its loop's.
            loop.disarm_handlers(instance, transaction)
        if visits := compensation.take(instance, transaction):
            rollback = open_inside(instance, transaction, self.rollback)
            compensation.undo(loop.tracks, instance, rollback, visits)
        else:
            loop.fire(instance, cancel_boundary(instance, transaction))

    def __str__(self) -> str:
        return f"cancels {self.token.data_scope.node.id}"


@frozen
class Leaving(Action):
    def perform(self, loop: Loop, instance: Instance) -> None:
        loop.fire(instance, cancel_boundary(instance, self.token.data_scope))

    def __str__(self) -> str:
        return f"leaves {self.token.data_scope.node.id}"


def cancel_boundary(instance: Instance, transaction: Token) -> Watch:
    """It is on the transaction or, if that is repeated, on its loop."""
    watches = (watch for owner in outwards(transaction) for watch in instance.watches.get(owner, ()))
    return next(watch for watch in watches if isinstance(watch.wait.trigger, Cancel))


@reads(TRANSACTION)
def read(place: Place) -> Transaction:
    if is_handler(place.element):
        place.refuse("a transaction that is an event sub-process is not supported")
    transaction = read_as(Transaction, place)
    boundaries = sum(isinstance(wait.trigger, Cancel) for wait in place.outer()["waits"])
    can_cancel = any(isinstance(place.scope.process.nodes[name], CancelEnd) for name in transaction.children)
    if boundaries > 1 or (can_cancel and not boundaries):
        place.refuse(f"it has {boundaries} cancel boundaries, and its token needs one to leave by")
    return transaction


@reads(END_EVENT, defined_as=CANCEL)
def read_end(place: Place) -> CancelEnd:
    place.scope.process.follower(Compensation)
    if next(place.element.iterancestors(BPMN + TRANSACTION.tag), None) is None:
        place.reject("a cancel end event belongs in a transaction")
    elif place.scope.kind is not TRANSACTION:
        place.refuse("a cancel end event in a scope inside its transaction is not supported")
    return CancelEnd(
        **place.common(), rollback=Undoing(id=f"rollback at {place.id}", outgoing=(Flow(place.id),))
    )


@reads(INTERRUPTING_BOUNDARY, defined_as=CANCEL)
def read_boundary(place: Place) -> FiredEvent:
    host = place.document.find(place.element.get("attachedToRef"))
    if host is not None and kind_of(host) != TRANSACTION.tag:
        place.reject("a cancel boundary belongs on a transaction")
    return FiredEvent(**place.common())


@reads_trigger(CANCEL)
def read_trigger(document: Document, definition: Element) -> Cancel:
    return Cancel()


touches_nothing(Transaction, Cancel)
touches(CancelEnd, lambda _: Footprint(cancels_its_scope=True, fires_watches=True))
