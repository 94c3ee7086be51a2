"""What lies between processes in a table's file: pools, message flows and correlation keys."""

from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from conformance.errors import ScenarioError
from conformance.scenarios.model_table import Cells, ModelTable
from conformance.scenarios.phrases import nearest, split_outside_quotes
from conformance.scenarios.table_xml import Ids, add
from conformance.scenarios.triggers import Named
from refengine.bpmn.document import BPMN, Element


@frozen
class Pools:
    tables: tuple[ModelTable, ...]
    flows: tuple[tuple[str, str], ...] = ()  # Source and target of each message flow.

    @classmethod
    def parse(cls, cells: Cells) -> "Pools":
        """A model table with two more columns: `pool`, and `to` for message flows."""
        header = [cell.lower() for cell in cells[0]]
        if header.count("pool") != 1 or header.count("to") > 1:
            raise ScenarioError("a table of pools has one column `pool`, and may have one column `to`")
        own = [index for index, column in enumerate(header) if column not in ("pool", "to")]
        by_pool: dict[str, list[list[str]]] = {}
        flows = []
        for line in filter(any, cells[1:]):
            row = dict(zip(header, line, strict=True))
            if not row["pool"]:
                raise ScenarioError(f"{row.get('id', '')!r} has nothing under `pool`")
            by_pool.setdefault(row["pool"], [[header[each] for each in own]]).append(
                [line[each] for each in own]
            )
            flows += [(row.get("id", ""), target) for target in split_outside_quotes(row.get("to", ""), ",")]
        if not by_pool:
            raise ScenarioError("a table of pools needs at least one row")
        pools = cls(tuple(ModelTable.parse(pool, rows) for pool, rows in by_pool.items()), tuple(flows))
        pools._check_ids()
        return pools

    def _check_ids(self) -> None:
        taken = {table.process for table in self.tables}
        nodes = [row.id for table in self.tables for row in table.rows if row.kind.family.is_flow_node]
        for name in nodes:
            if name in taken:
                raise ScenarioError(f"the id {name!r} is used twice; the pools are one file")
            taken.add(name)
        known = set(nodes)
        for source, target in self.flows:
            if source not in known:
                raise ScenarioError(f"{source!r} is no activity or event, so leave `to` empty")
            if target not in known:
                hint = nearest(target, nodes)
                raise ScenarioError(f"{source!r} has {target!r} under `to`, which is not in the table{hint}")


def write_collaboration(pools: Pools, root: Element, ids: Ids, declared: Mapping[Named, str]) -> None:
    """Into a file that has its processes. One process with no key needs none."""
    keys = [_keys_of(table) for table in pools.tables]
    if not (len(pools.tables) > 1 or pools.flows or any(keys)):
        return
    processes = root.findall(f"{BPMN}process")
    properties = _write_properties(keys, root, ids, declared)
    collaboration = add(root, "collaboration", id=ids.fresh("collaboration"))
    for element in (*properties.values(), collaboration):
        processes[0].addprevious(element)
    for table in pools.tables:
        add(
            collaboration,
            "participant",
            id=ids.fresh("participant"),
            name=table.process,
            processRef=table.process,
        )
    for source, target in pools.flows:
        add(collaboration, "messageFlow", id=ids.fresh("messageFlow"), sourceRef=source, targetRef=target)
    key_ids = {}
    for names in dict.fromkeys(names for own in keys for names in own.values()):
        key = add(collaboration, "correlationKey", id=ids.fresh("correlationKey"), name=", ".join(names))
        key_ids[names] = key.attrib["id"]
        for name in names:
            add(key, "correlationPropertyRef", properties[name].attrib["id"])
    for process, own in zip(processes, keys, strict=True):
        for names in dict.fromkeys(own.values()):
            subscription = add(process, "correlationSubscription", correlationKeyRef=key_ids[names])
            for name in names:
                reference = properties[name].attrib["id"]
                binding = add(subscription, "correlationPropertyBinding", correlationPropertyRef=reference)
                add(binding, "dataPath", name)


_Keys = dict[Named, tuple[str, ...]]  # By message.


def _keys_of(table: ModelTable) -> _Keys:
    return {evolve(each, key=()): each.key for each in table.triggers if isinstance(each, Named) and each.key}


def _write_properties(
    keys: Sequence[_Keys], root: Element, ids: Ids, declared: Mapping[Named, str]
) -> dict[str, Element]:
    properties: dict[str, Element] = {}
    for message, names in {message: names for own in keys for message, names in own.items()}.items():
        for name in names:
            if name not in properties:
                properties[name] = add(
                    root, "correlationProperty", id=ids.fresh("correlationProperty"), name=name
                )
            retrieval = add(
                properties[name], "correlationPropertyRetrievalExpression", messageRef=declared[message]
            )
            add(retrieval, "messagePath", name)
    return properties


def check_keys(pools: Pools) -> None:
    """In BPMN a key belongs to a message, and not to one event."""
    first: _Keys = {}
    for each in (each for table in pools.tables for each in table.triggers if isinstance(each, Named)):
        if first.setdefault(evolve(each, key=()), each.key) != each.key:
            raise ScenarioError(f"give the message {each.name!r} the same `keyed by` in every row")
