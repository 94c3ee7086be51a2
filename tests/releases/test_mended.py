"""Faults of 0.1.0, seen through the command alone. So these can be run on that release, where each fails."""

import json
import re
import resource
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from lxml import etree

UPDATE = ("--baseline", "b.toml", "--update-baseline")


def scenario(verdict, title="Happy path", tags=""):
    return f"""
        {tags}
        Scenario: {title}
          Given the process "p":
            | id    | element     |
            | start | start event |
          And an instance started
          Then the instance {"has completed" if verdict == "pass" else "is active"}
    """


@pytest.fixture
def save(tmp_path):
    def write(name, *scenarios):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("".join(["Feature: f", *scenarios]))

    return write


def test_a_failure_of_an_srd_makes_no_row_of_the_standard_deviate(command, save, tmp_path):
    save("f.feature", scenario("fail", tags="@srd @SRD-048:FR-11 @BPMN:timer"))
    command("run", "f.feature", "--json", "r.json")
    rows = json.loads((tmp_path / "r.json").read_text())["clauses"]
    assert [row["id"] for row in rows if row["status"] == "deviates"] == ["SRD-048:FR-11"]


def test_check_does_not_say_that_what_run_cannot_finish_holds(command, save):
    spins = """
        Scenario: s
          Given the process "p":
            | id    | element           | script | next                           |
            | start | start event       |        | fork                           |
            | fork  | parallel gateway  |        | test, write                    |
            | write | script task       | n = 1  | work                           |
            | test  | exclusive gateway |        | work if n == 1, spin otherwise |
            | spin  | exclusive gateway |        | again                          |
            | again | exclusive gateway |        | spin                           |
            | work  | user task         |        |                                |
          And an instance started with n = 0
          Then "write" have fired in that order
    """
    save("f.feature", spins)
    assert [command(name, "f.feature").returncode for name in ("run", "check")] == [1, 1]


def test_files_of_one_name_do_not_share_an_entry(command, save, tmp_path):
    save("orders/smoke.feature", scenario("fail"))
    command("run", "orders", *UPDATE)
    baseline = tmp_path / "b.toml"
    baseline.write_text(baseline.read_text().replace('reason = ""', 'reason = "Known to us."'))
    save("refunds/smoke.feature", scenario("fail"))
    assert command("run", "refunds", "--baseline", baseline).returncode == 1
    save("refunds/smoke.feature", scenario("pass"))
    command("run", "refunds", *UPDATE)
    assert "Known to us." in baseline.read_text()


@pytest.mark.parametrize("hidden", ["shared/a.feature", "features/Bad.FEATURE"])
def test_a_failure_in_a_linked_folder_or_under_a_capital_suffix_is_seen(command, save, tmp_path, hidden):
    save("features/good.feature", scenario("pass"))
    save("shared/fine.feature", scenario("pass"))
    (tmp_path / "features/link").symlink_to("../shared")
    save(hidden, scenario("fail"))
    assert command("run", "features").returncode == 1


def test_shards_that_update_at_once_are_all_kept(command, save, tmp_path):
    save("f.feature", *(scenario("fail", f"number {number}") for number in range(400)))
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda shard: command("run", "f.feature", "--shard", f"{shard}/4", *UPDATE), range(1, 5))
        )
    assert len(set(re.findall(r"number-\d+", (tmp_path / "b.toml").read_text()))) == 400


def test_status_leaves_a_page_of_the_users_alone(command, save, tmp_path):
    save("f.feature", scenario("pass"))
    (page := tmp_path / "page.md").write_text("# Our page\n")
    assert (command("run", "f.feature", "--status", page).returncode, page.read_text()) == (2, "# Our page\n")


def test_a_wide_search_keeps_to_a_small_bound_on_states_in_little_memory(command, tmp_path):
    branches = "".join(
        f'<task id="t{n}"/><sequenceFlow sourceRef="start" targetRef="t{n}"/>'
        f'<sequenceFlow sourceRef="t{n}" targetRef="stop"/>'
        for n in range(200)
    )
    (tmp_path / "wide.bpmn").write_text(
        '<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="p">'
        f'<startEvent id="start"/><endEvent id="stop"><terminateEventDefinition/></endEvent>{branches}'
        "</process></definitions>"
    )
    limit = partial(resource.setrlimit, resource.RLIMIT_AS, (300 << 20, 300 << 20))
    result = command("explore", "wide.bpmn", "--max-states", 500, preexec_fn=limit)
    assert (result.returncode, "500 states" in result.stdout) == (2, True)


def test_junit_has_times_and_no_place(command, save, tmp_path):
    save("f.feature", scenario("pass"))
    command("run", "f.feature", "--junit", "j.xml")
    assert set(etree.parse(tmp_path / "j.xml").find(".//testcase").attrib) == {"classname", "name", "time"}
