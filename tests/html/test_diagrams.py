"""Models as the page draws and marks them."""

from pathlib import Path

import pytest
from attrs import evolve

from conformance.adapters.reference import ReferenceAdapter
from conformance.scenarios.feature_files import read_scenarios
from tests.html.browser import SETTLED
from tests.html.pages import click, defined, run, save

REDEPLOYED = """Feature: Versions
  @id:again
  Scenario: Deployed again
    Given the process "audit":
      | id      | element     | trigger      | next    |
      | alarmed | start event | signal alarm | inspect |
      | inspect | user task   |              |         |
    And the process "audit":
      | id      | element     | trigger      | next   |
      | alarmed | start event | signal alarm | record |
      | record  | user task   |              |        |
    When the signal "alarm" is broadcast
    Then the process "audit" has 1 instance
"""


def marks(page, figure=0):
    return page.evaluate(
        f"""Object.fromEntries([...document.querySelectorAll("figure")[{figure}].querySelectorAll(".count")].map(
            tag => [tag.parentElement.dataset.elementId, tag.textContent]))"""
    )


def test_the_diagram_is_marked_by_engine_and_by_instance(page, report):
    page.open(report, "#scenario?id=twice&on=deaf")
    assert page.texts("[aria-pressed=true]") == ["late"]
    assert marks(page) == {"start": "✓", "review": "waits"}
    click(page, ".tabs a")
    assert marks(page) == {"start": "✓", "review": "✓", "done": "✓"}
    page.evaluate("document.querySelector('[aria-pressed=false]').click();" + SETTLED)
    assert marks(page) == {"start": "✓", "review": "waits", "alert": "✓ 2", "done": "✓ 2"}
    assert "signal go" in page.texts(".djs-label tspan")


def test_what_engines_need_not_report_is_not_marked(page, tmp_path):
    feature = """Feature: Jumps
      @id:jump
      Scenario: Jumps
        Given the process "order":
          | id    | element           | trigger    | next  |
          | start | start event       |            | merge |
          | merge | inclusive gateway |            | away  |
          | away  | throw event       | link later |       |
          | land  | catch event       | link later | work  |
          | work  | user task         |            |       |
        And an instance started
        Then the instance is waiting at "work"
    """
    page.open(save(tmp_path, run(ReferenceAdapter(), feature)), "#scenario?id=jump")
    assert marks(page) == {"start": "✓", "work": "waits"}


@pytest.mark.parametrize(
    ("waiting", "old", "new"),
    [
        (["record"], {}, {"alarmed": "✓", "record": "waits"}),
        (["inspect"], {"alarmed": "✓", "inspect": "waits"}, {}),
        ([], {"alarmed": "✓"}, {"alarmed": "✓"}),
    ],
)
def test_an_instance_is_marked_on_the_versions_that_it_fits(page, tmp_path, waiting, old, new):
    results = run(ReferenceAdapter(), REDEPLOYED)
    (result,) = results.scenarios
    judgement = evolve(result.judgement, instances=(result.judgement.instances[0] | {"waiting": waiting},))
    page.open(
        save(tmp_path, evolve(results, scenarios=(evolve(result, judgement=judgement),))),
        "#scenario?id=again",
    )
    assert page.texts("figcaption b") == [f"Process audit (version {number} of 2)" for number in (1, 2)]
    assert (marks(page, 0), marks(page, 1)) == (old, new)
    assert ("Version" in defined(page, ".state")) == (old == new)


@pytest.mark.parametrize("width", [400, 1440])
def test_the_watermark_is_in_view_and_clear_of_the_diagram(page, report, width):
    page.resize(width, 900)
    page.open(report, "#scenario?id=twice")
    mark, drawing = (
        page.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        for selector in (".bjs-powered-by", ".djs-container")
    )
    assert 0 < mark["left"] < mark["right"] < width
    assert mark["top"] >= drawing["bottom"]


@pytest.mark.parametrize("width", [390, 1440])
def test_a_wide_model_keeps_its_labels_legible_until_it_is_fitted(page, runs, tmp_path, width):
    trip = Path(__file__).with_name("trip.bpmn").read_text(encoding="utf-8")
    wide = evolve(runs[0].scenarios[0], models=(trip.replace('id="start"', f'id="start" name="{"W" * 28}"'),))
    page.resize(width, 900)
    page.open(save(tmp_path, evolve(runs[0], scenarios=(wide,))), "#scenario?id=twice")
    sizes = """[...document.querySelectorAll("svg text")].map(
        text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"""
    hidden = "(frame => frame.scrollWidth - frame.clientWidth)(document.querySelector('.djs-container'))"
    assert round(min(page.evaluate(sizes))) >= 11
    assert page.texts(".warning") == []
    assert (page.evaluate(hidden) > 0) == page.evaluate("document.querySelector('.fit').checkVisibility()")
    page.evaluate("document.querySelector('.fit').click()")
    assert page.evaluate(hidden) == 0


EVERY_SCENARIO = f"""(async () => {{
  const problems = [], drawn = new Set();
  const hasProcess = model => data.texts[model.xml].includes("process ");
  for (const scenario of data.scenarios) {{
    if (scenario.models.every(({{model}}) => drawn.has(model))) continue;
    scenario.models.forEach(({{model}}) => drawn.add(model));
    closeDiagrams();
    main.replaceChildren(h("div", {{}}, scenarioView({{id: scenario.id}})));
    await {SETTLED};
    for (const each of main.querySelectorAll(".warning")) problems.push([scenario.id, each.textContent]);
    const withProcesses = scenario.models.filter(({{model}}) => hasProcess(data.models[model]));
    if (viewers.length < withProcesses.length) problems.push([scenario.id, "a model is not drawn"]);
    for (const label of viewers.flatMap(each => each.get("elementRegistry").filter(e => e.labelTarget))) {{
      if (label.height > label.di.label.bounds.height + 2) problems.push([scenario.id, label.id + " wraps"]);
    }}
  }}
  return [problems, drawn.size];
}})()"""


def test_every_shipped_model_is_drawn_without_a_warning(page, tmp_path):
    results = run(ReferenceAdapter(), read_scenarios())
    page.open(save(tmp_path, results))
    models = {xml for result in results.scenarios for xml in result.models}
    assert page.evaluate(EVERY_SCENARIO) == [[], len(models)]


def test_a_join_that_holds_a_token_is_marked_and_named(page, tmp_path):
    feature = """Feature: Joins
      @id:join
      Scenario: Joins
        Given the process "order":
          | id   | element          | next      |
          | fork | parallel gateway | pay, join |
          | pay  | user task        | join      |
          | join | parallel gateway |           |
        And an instance started
        Then the instance has completed
    """
    results = run(ReferenceAdapter(), feature)
    assert results.scenarios[0].judgement.observed.endswith('waiting at "pay", with a token held at "join"')
    page.open(save(tmp_path, results), "#scenario?id=join")
    assert marks(page) == {"pay": "waits", "join": "holds"}
    assert defined(page, ".state")["Held at joins"] == "join"
