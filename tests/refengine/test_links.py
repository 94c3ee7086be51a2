"""Links that the reference cannot follow, and what engines may report of those that it can."""

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.verification.fuzzing.campaign import Campaign
from conformance.verification.generating.palette import Palette
from refengine.elements.link import Link
from tests.fuzzing.generated import first_cases
from tests.refengine.models import flow, model, node, refusal, started


def source(name="on", content=""):
    return node(
        "intermediateThrowEvent", f'<linkEventDefinition name="{name}">{content}</linkEventDefinition>'
    )


def target(name="on", element="t"):
    definition = f'<linkEventDefinition id="{element}-link" name="{name}"/>'
    return f'\n<intermediateCatchEvent id="{element}">{definition}</intermediateCatchEvent>'


@pytest.mark.parametrize(
    ("body", "kind", "line", "cause"),
    [
        (
            source() + f'<subProcess id="b">{target()}</subProcess>{flow("s", "b")}',
            "rejected",
            4,
            "cross scopes",
        ),
        (source("go on") + target("go&#10;on"), "rejected", 4, "differs in its white space"),
        (source("") + target(), "rejected", 4, "has no name"),
        (source() + target() + target(element="u"), "rejected", 6, "'t' is the target of the link"),
        (source() + target() + flow("s", "t"), "rejected", 5, "no flow may enter"),
        (source() + target() + '<task id="n"/>' + flow("x", "n"), "rejected", 4, "no flow may leave"),
        (
            source(content="<target>u-link</target>") + target() + target("off", "u"),
            "unsupported",
            4,
            "`target`",
        ),
    ],
)
def test_a_broken_link_is_named_with_its_line(body, kind, line, cause):
    error = refusal(model(body))
    assert error.kind == kind
    assert f"line {line}" in str(error)
    assert cause in str(error)


@pytest.mark.parametrize("reference", ["t-link", " tns:t-link ", "t", ""])
def test_a_source_may_refer_to_its_target(reference):
    body = source(content=f"<target>{reference}</target>") + target() + '<userTask id="n"/>' + flow("t", "n")
    assert started(model(body))[1].waiting == ["n"]


class ListsLinks(ReferenceAdapter):
    """Where the reference lists no link event as completed, this lists every one."""

    listed = 0

    def observe(self):
        observation = super().observe()
        for report, instance in zip(observation["instances"], self.engine.instances, strict=True):
            links = [name for name, each in instance.process.nodes.items() if isinstance(each, Link)]
            report["completed"] += links
            self.listed += len(links)
        return observation


def test_the_fuzzer_blames_no_engine_for_the_link_events_that_it_reports():
    adapter = ListsLinks()
    campaign = Campaign(Client(lambda: InProcess(adapter)), Palette())
    for case in first_cases(1, 40):
        campaign.judge(case)
    assert adapter.listed
    assert not campaign.findings
