"""The time on the virtual clock, as a scenario's steps have moved it."""

from datetime import timedelta

from attrs import define

from conformance.errors import ScenarioError
from refengine.bpmn.durations import CALENDAR_START, LONGEST, format_duration, parse_date, parse_span


@define
class Calendar:
    """Each move gives the `duration` of an `advance`, which has days and smaller units only."""

    now: timedelta = timedelta(0)
    is_consulted: bool = False  # A step has named a date, or counted months.

    def pass_by(self, duration: str) -> str:
        try:
            span = parse_span(duration)
        except ValueError as error:
            if duration.startswith("PT") or duration.endswith("D"):
                return duration  # Too long for the reference's clock, which will say so. Another may take it.
            raise ScenarioError(str(error)) from None
        if span.months:
            return self._move_to(span.after(self.now))
        self.now += span.exact
        return duration

    def pass_until(self, date: str) -> str:
        try:
            return self._move_to(parse_date(date))
        except ValueError as error:
            raise ScenarioError(str(error)) from None

    def _move_to(self, moment: timedelta) -> str:
        if max(moment, self.now) > LONGEST:
            raise ScenarioError(f"the clock runs for {LONGEST.days} days at most")
        if moment < self.now:
            raise ScenarioError(
                f"the clock only runs forward, and it is {(CALENDAR_START + self.now).isoformat()}"
            )
        self.is_consulted = True
        duration, self.now = moment - self.now, moment
        return format_duration(duration)
