"""A modeller's order process runs from end to end: a message start, outside work, a loop and a call."""

from pathlib import Path

FEATURE = Path(__file__).parent / "webshop" / "webshop.feature"


def test_it_passes_on_the_reference(cli):
    result = cli("run", FEATURE)
    assert (result.returncode, "2 pass, 0 fail, 0 unsupported" in result.stdout) == (0, True)


def test_it_holds_under_every_schedule(cli):
    assert "2 of 2 scenarios hold" in cli("check", FEATURE).stdout
