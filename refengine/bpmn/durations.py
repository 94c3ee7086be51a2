"""ISO 8601 durations and dates, on the calendar of the virtual clock.

A moment is the time since that clock started, which is negative for a date before then.
"""

import re
from datetime import UTC, datetime, timedelta
from fractions import Fraction

from attrs import frozen
from dateutil.relativedelta import relativedelta

CALENDAR_START = datetime(2030, 1, 1, tzinfo=UTC)
LONGEST = timedelta(days=365_000)

_AMOUNT = r"[0-9]{1,30}(?:[.,][0-9]{1,30}(?=[A-Z]$))?"  # Only the last part may have a fraction.
_DURATION = re.compile(
    rf"P(?:(?P<weeks>{_AMOUNT})W|(?=.)(?:(?P<years>{_AMOUNT})Y)?(?:(?P<months>{_AMOUNT})M)?"
    rf"(?:(?P<days>{_AMOUNT})D)?(?:T(?=.)(?:(?P<hours>{_AMOUNT})H)?(?:(?P<minutes>{_AMOUNT})M)?"
    rf"(?:(?P<seconds>{_AMOUNT})S)?)?)"
)
_SECONDS = {"weeks": 604_800, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


@frozen
class Span:
    """A length of time. That of its months depends on where it begins."""

    months: int = 0
    exact: timedelta = timedelta(0)

    def after(self, moment: timedelta, times: int = 1) -> timedelta:
        """Months are added first, and a day that the month lacks becomes its last, as in XML Schema."""
        try:
            if self.months:
                moment = CALENDAR_START + moment + relativedelta(months=self.months * times) - CALENDAR_START
            return moment + self.exact * times
        except (OverflowError, ValueError):  # Outside the years 1 to 9999, where the clock never gets.
            return timedelta.max if times > 0 else timedelta.min


def parse_span(text: str) -> Span:
    """ISO 8601's form with designators. The libraries take more, such as `PT` and `PT0.5H30M`."""
    duration = _DURATION.fullmatch(text)
    if not duration:
        raise ValueError(f"{text[:40]!r} is not an ISO 8601 duration like PT1H30M")
    amounts = {unit: _amount(amount) for unit, amount in duration.groupdict("0").items()}
    months = 12 * amounts["years"] + amounts["months"]
    seconds = sum(amounts[unit] * length for unit, length in _SECONDS.items())
    if months % 1:
        raise ValueError(f"{text!r} has a part of a month, which has no agreed length")
    if seconds + months * 30 * _SECONDS["days"] > LONGEST.total_seconds():
        raise ValueError(f"{text!r} is not between zero and {LONGEST.days} days")
    if seconds * 1_000_000 % 1:
        raise ValueError(f"{text!r} is finer than the virtual clock, which counts microseconds")
    return Span(int(months), timedelta(microseconds=int(seconds * 1_000_000)))


def _amount(text: str) -> int | Fraction:
    return int(text) if text.isdigit() else Fraction(text.replace(",", "."))


def parse_duration(text: str) -> timedelta:
    """One whose length is the same on any date."""
    span = parse_span(text)
    if span.months:
        raise ValueError(f"{text!r} counts months or years, which have no fixed length")
    return span.exact


def format_duration(duration: timedelta) -> str:
    """In days and smaller units, which every engine reads alike."""
    minutes, seconds = divmod(duration.seconds, 60)
    fraction = f".{duration.microseconds:06}".rstrip("0") if duration.microseconds else ""
    amounts = zip((str(minutes // 60), str(minutes % 60), f"{seconds}{fraction}"), "HMS", strict=True)
    time = "".join(amount + unit for amount, unit in amounts if amount != "0")
    days = f"{duration.days}D" if duration.days else ""
    return f"P{days}T{time}" if time else f"P{days or 'T0S'}"


def parse_date(text: str) -> timedelta:
    """One with no offset is in UTC, the clock's own zone. One with no time of day is at midnight."""
    from dateutil.parser import isoparser  # It takes long to import, and few models have a date.

    try:
        date = isoparser(sep="T").isoparse(text)
    except (ValueError, OverflowError):
        raise ValueError(f"{text[:40]!r} is not an ISO 8601 date like 2030-01-31T09:00:00Z") from None
    try:
        return date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC) - CALENDAR_START
    except OverflowError:
        raise ValueError(f"{text[:40]!r} is not between the years 1 and 9999") from None
