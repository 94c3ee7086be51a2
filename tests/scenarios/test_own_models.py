"""Users' own `.bpmn` files: `validate`, and the steps that deploy one."""

import pytest

from tests.refengine.models import catch, conditional, model, node
from tests.scenarios.running import judgement, scenario_of

FILES = {
    "fine.bpmn": model(node("serviceTask")),
    "beyond.bpmn": model(node("complexGateway")),
    "invalid.bpmn": '<?xml version="1.0"\n encoding="UTF-8"?>\n'
    + model(catch(conditional(""))).replace('id="p"', 'id="p" isExecutable="true"'),
    "broken.bpmn": model("<task>"),
}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_validate_accepts_a_model_and_says_what_it_will_not_run(cli, folder):
    result = cli("validate", "fine.bpmn", cwd=folder)
    assert result.returncode == 0
    assert result.stdout.splitlines() == [
        'fine.bpmn:4: note: serviceTask "x": its implementation is not run: it completes at once',
        "fine.bpmn: ok (p)",
    ]


def test_validate_gives_each_file_its_reasons_and_verdict(cli, folder):
    result = cli("validate", "beyond.bpmn", "invalid.bpmn", "fine.bpmn", cwd=folder)
    assert result.returncode == 1
    assert result.stdout.splitlines()[:4] == [
        'beyond.bpmn:4: unsupported: complexGateway "x": complexGateway is not supported',
        "beyond.bpmn: unsupported",
        'invalid.bpmn:6: rejected: intermediateCatchEvent "x": its condition is empty',
        "invalid.bpmn: rejected",
    ]


@pytest.mark.parametrize("unreadable", ["gone.bpmn", "."])
def test_validate_goes_on_after_a_file_it_cannot_read(cli, folder, unreadable):
    result = cli("validate", unreadable, "fine.bpmn", cwd=folder)
    assert result.returncode == 2
    assert f"cannot read {unreadable}" in result.stderr
    assert "fine.bpmn: ok" in result.stdout


def test_an_id_cannot_add_a_line_or_a_control_character_to_the_output(cli, folder):
    (folder / "odd.bpmn").write_text(model('<inclusiveGateway id="a&#10;odd.bpmn: ok&#155;"/>'))
    output = cli("validate", "odd.bpmn", cwd=folder).stdout
    assert len(output.splitlines()) == 2
    assert "\x9b" not in output


def test_a_model_is_found_from_the_folder_of_its_feature_file(folder):
    (folder / "features").mkdir()
    steps = 'Given the model "../fine.bpmn"\nAnd an instance started\nThen "x" has completed once'
    assert judgement(scenario_of(steps, folder / "features")).verdict == "pass"


@pytest.mark.parametrize(
    ("name", "verdict", "words"),
    [
        ("beyond.bpmn", "unsupported", 'line 4: complexGateway "x"'),
        ("invalid.bpmn", "fail", 'rejected: line 6: intermediateCatchEvent "x"'),
        ("broken.bpmn", "error", "not well-formed"),
    ],
)
def test_a_model_that_cannot_run_is_reported_with_the_lines_of_its_file(folder, name, verdict, words):
    result = judgement(scenario_of(f'Given the model "{name}"\nThen the model is accepted', folder))
    assert result.verdict == verdict
    assert words in result.message + result.observed


def test_utf_16_without_a_declaration_is_asked_for_one(folder):
    (folder / "wide.bpmn").write_text(FILES["fine.bpmn"], "utf-16")
    result = judgement(scenario_of('Given the model "wide.bpmn"\nThen the model is accepted', folder))
    assert result.verdict == "pass" or "must name its encoding" in result.message  # It depends on libxml2.


def test_a_model_in_a_doc_string_may_declare_any_encoding():
    xml = '<?xml version="1.0" encoding="ISO-8859-1"?>\n' + model(catch(conditional('a == "é"')))
    steps = f'Given the model:\n"""\n\n{xml}\n"""\nAnd an instance started with a = "é"\n'
    assert judgement(scenario_of(steps + "Then the instance has completed")).verdict == "pass"
