"""Durations are ISO 8601's and no others, in a model and in `advance`."""

from datetime import timedelta

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import Refusal
from refengine.bpmn.durations import parse_duration
from tests.refengine.models import catch, model, refusal

MALFORMED = [
    *("P", "PT", "P1DT", "PT0.5H30M", "P0.5DT1H", "P1W2D", "P1WT1H", "+PT1H", "-PT0S", "PT1M1H"),
    *("PT1.S", "PT.5S", "pt1h", "P1H", "PT1D", "PT\u0661S", "PT1H 30M", "PT1e3S"),
]


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("PT0S", 0),
        ("PT90M", 5400),
        ("P1DT1H1M1.5S", 90_061.5),
        ("PT1H0,5M", 3630),
        ("P0.5D", 43_200),
        ("P2W", 1_209_600),
        ("P0Y0M1D", 86_400),
        ("PT0.000001S", 1e-6),
    ],
)
def test_a_duration(text, seconds):
    assert parse_duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize("text", MALFORMED)
@pytest.mark.parametrize("timer", ["<timeDuration>{}</timeDuration>", "<timeCycle>R2/{}</timeCycle>"])
def test_a_malformed_timer_is_refused(timer, text):
    error = refusal(model(catch(f"<timerEventDefinition>{timer.format(text)}</timerEventDefinition>")))
    assert "is not a" in str(error)


@pytest.mark.parametrize("text", [*MALFORMED, "PT1S\n"])
def test_a_malformed_advance_is_refused(text):
    with pytest.raises(Refusal, match="not an ISO 8601 duration"):
        ReferenceAdapter().advance(text)


@pytest.mark.parametrize(
    ("text", "words"), [("P1Y", "no fixed length"), ("PT0.0000001S", "microseconds"), ("P365001D", "between")]
)
def test_a_duration_that_the_clock_cannot_count(text, words):
    with pytest.raises(ValueError, match=words):
        parse_duration(text)
