from conformance.scenarios.model_table import COLUMNS
from conformance.scenarios.tables import compile_table


def xml(rows, process="p"):
    """Rows of `id | element | in | on | trigger | script | next`."""
    table = [tuple(cell.strip() for cell in line.split("|")) for line in rows.strip().splitlines()]
    return compile_table(process, [COLUMNS, *table])


def parallel_branches(count, element="task", trigger="", script=""):
    branches = [
        f"t{n} | {element} | | | {trigger} | {script} | join".replace("#", str(n)) for n in range(count)
    ]
    targets = ", ".join(f"t{n}" for n in range(count))
    head = f"start | start event | | | | | fork\nfork | parallel gateway | | | | | {targets}"
    return xml(
        "\n".join([head, *branches, "join | parallel gateway | | | | | end\nend | end event | | | | |"])
    )
