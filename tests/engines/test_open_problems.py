"""The scenarios of `explore --open` show their problems on a real engine."""

from conformance.verification.soundness.report import feature
from tests.engines.shipped import PROGRAMS
from tests.soundness.examining import compiled, examined
from tests.soundness.faulty_models import FAULTY
from tests.soundness.models import BYPASS, SPLIT_INTO_JOIN


def test_deadlocks_show_on_operaton(require, cli, tmp_path):
    require(*PROGRAMS["operaton"])
    for number, rows in enumerate((BYPASS, SPLIT_INTO_JOIN, FAULTY["a service fails past a join"][0])):
        (folder := tmp_path / str(number)).mkdir()
        (folder / f"stuck{number}.feature").write_text(
            feature(examined(folder, compiled(rows)).faults, folder)
        )
    assert "3 scenarios: 3 pass" in cli("run", tmp_path, "--engine", "operaton").stdout
