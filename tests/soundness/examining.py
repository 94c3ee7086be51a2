"""Models from tables, examined as the command does."""

from conformance.adapters.reference import ReferenceAdapter
from conformance.judging.trial import judge
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.feature_files import parse_feature
from conformance.scenarios.tables import compile_pools, compile_table
from conformance.verification.exploring.search import Search
from conformance.verification.outside.models import ModelFile
from conformance.verification.soundness.examination import examine
from conformance.verification.soundness.report import feature

FAILED = "the instance has failed, or the engine refused that"


def compiled(rows, process="p"):
    """The first row names the columns."""
    table = [tuple(cell.strip() for cell in line.split("|")) for line in rows.strip().splitlines()]
    return compile_pools(table) if "pool" in table[0] else compile_table(process, table)


def examined(folder, *models, chosen=(), given=None, **bounds):
    files = [ModelFile(folder / f"model{number}.bpmn", xml) for number, xml in enumerate(models)]
    for file in files:
        file.path.write_text(file.xml, encoding="utf-8")
    return examine(files, chosen, given or {}, Search([], **bounds))


def problems_of(found):
    return {(problem.kind, *problem.ids) for problem in found.problems}


def scenario_of(problem, folder):
    [scenario] = parse_feature(feature([problem], None), folder / "problem.feature")
    return scenario


def verdict_of(problem, folder, adapter=ReferenceAdapter):
    with Client(lambda: InProcess(adapter())) as client:
        return judge(scenario_of(problem, folder), client).verdict


def steps_of(problem):
    return [step.text for step in problem.witness.steps]
