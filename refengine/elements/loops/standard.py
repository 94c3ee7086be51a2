"""A standard loop repeats its activity while a condition holds (BPMN 13.3.6)."""

from attrs import frozen

from refengine.bpmn.language.evaluation import Test
from refengine.bpmn.language.expressions import Expression
from refengine.core.instance import Change, Instance, Token
from refengine.core.loop import Loop
from refengine.core.tracks import Tracks
from refengine.elements.loops.repeating import Repetition, open_whole, progress_of


@frozen(eq=False, kw_only=True)
class StandardLoop(Repetition):
    condition: Expression
    holds: Test
    tests_before: bool
    maximum: int | None

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        open_whole(instance, token, self.maximum or 0)
        if self.may_repeat(instance, token) and (
            not self.tests_before or self.wants_more(tracks, instance, token)
        ):
            self.begin(tracks, instance, token, {})
        else:
            tracks.finish(instance, token)

    def go_on(self, loop: Loop, instance: Instance, iteration: Token) -> tuple[Change, ...]:
        whole = iteration.data_scope
        if self.may_repeat(instance, whole) and self.wants_more(loop.tracks, instance, whole):
            self.begin(loop.tracks, instance, whole, {})
        return ()

    def may_repeat(self, instance: Instance, whole: Token) -> bool:
        return self.maximum is None or progress_of(instance, whole).begun < self.maximum

    def wants_more(self, tracks: Tracks, instance: Instance, whole: Token) -> bool:
        """Table 10.27: here the counter says how many iterations there have been."""
        return self.holds(
            tracks.visible(instance, whole) | {self.counter: progress_of(instance, whole).begun}
        )
