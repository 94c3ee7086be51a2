"""The workloads on bpmn-engine, each in a Node.js process that times itself."""

import json
import subprocess
from pathlib import Path

from conformance.adapters.node.launch import command
from tests.benchmarks import models
from tests.benchmarks.measuring import NotDone

_CONDITION = "${{environment.services.over(environment.variables.{variable},{limit})}}"


class NodeWorkloads:
    has_conditions = True

    def __init__(self, span):
        self.span = span
        self.folder = Path(command("bpmn-engine", None, None)[-1])
        self.title = f"bpmn-engine {json.loads((self.folder / 'package.json').read_text())['version']}"

    def instances(self, size):
        return self._run("instances", size, models.row(models.tasks(size)))

    def commits(self, size):
        return self._run("commits", size, models.conditions(size, False, _CONDITION))

    def signal(self, size):
        return self._run("signal", size, models.waiting_for(models.SIGNAL))

    def loading(self, size):
        return self._run("loading", size, models.mixed_row(size))

    def memory(self, size):
        return self._run("memory", size, models.waiting_for(models.SIGNAL))

    def _run(self, workload, size, xml):
        request = {"workload": workload, "size": size, "xml": xml}
        result = subprocess.run(
            ["node", "--expose-gc", Path(__file__).with_suffix(".mjs"), self.folder],
            input=json.dumps(request | {"span": self.span, "threshold": models.THRESHOLD}),
            capture_output=True,
            text=True,
            timeout=300,
        )
        if result.returncode:
            raise NotDone(result.stderr)
        return float(result.stdout)
