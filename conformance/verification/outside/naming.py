"""What instances and elements are called."""

from collections import Counter
from collections.abc import Sequence

from refengine import Engine

ElementId = tuple[str, str]  # A process's id and that of its element, which other files may use too.


def labels(engine: Engine) -> list[str]:
    """What steps call each instance."""
    unnamed: Counter[str] = Counter()
    found = []
    for instance in engine.instances:
        unnamed[instance.process.id] += instance.name is None
        found.append(instance.name or f"{instance.process.id}#{unnamed[instance.process.id]}")
    return found


def instance_names(processes: Sequence[str]) -> list[str]:
    """For those that are to be started, after their processes."""
    counts = Counter[str]()
    names = []
    for process in processes:
        counts[process] += 1
        names.append(f"{process}-{counts[process]}" if processes.count(process) > 1 else process)
    return names
