RACY = """Feature: A race
  Scenario: The first boundary wins
    {assumption}
    Given the process "p":
      | id    | element               | on   | trigger | next |
      | start | start event           |      |         | work |
      | work  | user task             |      |         |      |
      | one   | interrupting boundary | work | when a  |      |
      | two   | interrupting boundary | work | when a  |      |
    And an instance started with a = false
    When a is set to true
    Then "one" has fired once
"""
ORDER = """Feature: A race
  Scenario: Siblings keep their order
    Given the process "p":
      | id    | element     | next     |
      | start | start event | one, two |
      | one   | task        |          |
      | two   | task        |          |
    And an instance started
    Then "one", "two" have completed in that order
"""


def test_every_shipped_scenario_holds_under_all_schedules(cli):
    result = cli("check", "--suite")
    assert result.returncode == 0, result.stdout


def test_relying_on_arming_order_must_be_said(cli, tmp_path):
    file = tmp_path / "race.feature"
    file.write_text(RACY.format(assumption=""))
    assert cli("run", file).returncode == 0
    result = cli("check", file)
    assert result.returncode == 1
    assert f"{file}:12" in result.stdout
    assert "fires two" in result.stdout
    file.write_text(RACY.format(assumption="Given watches armed together are armed in document order"))
    assert cli("check", file).returncode == 0


def test_relying_on_the_order_of_siblings_is_found(cli, tmp_path):
    (file := tmp_path / "order.feature").write_text(ORDER)
    result = cli("check", file)
    assert result.returncode == 1
    assert 'the order is "two", "one"' in result.stdout


def test_a_search_cut_short_proves_nothing(cli, tmp_path):
    (file := tmp_path / "order.feature").write_text(ORDER)
    result = cli("check", file, "--max-states", "2")
    assert result.returncode == 2
    assert "NOT JUDGED" in result.stdout
    assert "nothing is proved" in result.stdout
