"""The words that the page uses, and what its legend says of each."""

from conformance.judging.results import ScenarioResult
from conformance.judging.statuses import NOT_SHAKEN
from conformance.reports.rows import Run

NONE = "none"  # In an address: no profile, or no clause.

VERDICTS = {
    "pass": "Every step held.",
    "fail": "The engine did something other than a step expects.",
    "flaky": "It passed in some runs and failed in others, or the baseline says that it does.",
    "differs": "A @ruling scenario did not hold. That is no deviation.",
    "unsupported": "It needs a capability that the adapter lacks, or the engine refused the model.",
    "error": "The adapter broke, or the scenario is wrongly written. It says nothing about the engine.",
    NOT_SHAKEN: "It fails without shaking, so a shaken run does not count it again.",
    "not run": "The run left it out.",
}
WRONG = ("fail", "flaky", "differs", "error")

LEGEND = {
    "A scenario's verdict": VERDICTS,
    "A clause's status": {
        "conformant": "All the scenarios that judge it passed.",
        "deviates": "One of them failed, or is flaky.",
        "partial": "Some passed, and the rest are unsupported or were not shaken.",
        "incomplete": "None failed, but one ended in an error or was not run.",
        "agrees": "Of a ruling: the engine chose as this kit did.",
    },
    "A cause's kind": {
        "fault": "The engine appears not to do what it means to do.",
        "design": "The engine has chosen another behaviour.",
        "missing": "The engine lacks the feature.",
        "guess": "The kit grouped these failures by what they share. Nobody has confirmed the cause.",
    },
    "Profiles": {
        "@bpmn": "What the BPMN standard demands of every engine.",
        "@srd": "What a specification that it cites, such as SRD-048, demands beyond the standard.",
        "@ruling": "What this kit chose, where those texts are silent or unclear.",
        "no profile": "Scenarios with none of the three tags.",
    },
    "Adapters": {
        "assisted": "The result relied on an assist: a piece of the engine's job that its adapter does.",
        "declared": "The adapter has the capability, so it is sent the scenarios that need it.",
        "lacking": "The adapter lacks the capability, so the scenarios that need it are unsupported.",
    },
}


def verdict_of(run: Run, result: ScenarioResult) -> str:
    """A ruling that failed in only some runs differs too: `flaky` would count it among the deviations."""
    if result.id in run.results.not_shaken:
        return NOT_SHAKEN
    standing = run.standing(result)
    return (
        "differs" if standing == "flaky" and result.profile == "ruling" and not result.claimed else standing
    )
