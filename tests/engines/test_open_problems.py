"""The scenarios of `explore --open` show their problems on a real engine."""

from conformance.judging.trial import judge
from tests.soundness.examining import compiled, examined, scenario_of
from tests.soundness.test_problems import BYPASS, FAULTY, SPLIT_INTO_JOIN


def test_deadlocks_show_on_operaton(driver, tmp_path):
    for rows in (BYPASS, SPLIT_INTO_JOIN, FAULTY["a service fails past a join"][0]):
        [fault] = examined(tmp_path, compiled(rows)).faults
        assert judge(scenario_of(fault, tmp_path), driver("operaton").client).verdict == "pass"
