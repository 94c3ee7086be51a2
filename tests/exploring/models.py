from conformance.scenarios.model_table import COLUMNS
from conformance.scenarios.tables import compile_table


def cells(row):
    return tuple(cell.strip() for cell in row.split("|"))


def xml(rows, process="p"):
    """Rows of `id | element | in | on | trigger | script | next`."""
    return compile_table(process, [COLUMNS, *map(cells, rows.strip().splitlines())])


def process(rows, name="p"):
    """Each row is `id: element`, then `| column: cell`."""
    parsed = []
    for line in rows.strip().splitlines():
        (row, element), *cells = (map(str.strip, cell.split(":", 1)) for cell in line.split("|"))
        parsed.append({"id": row, "element": element, **dict(map(tuple, cells))})
    columns = list(dict.fromkeys(column for row in parsed for column in row))
    return compile_table(name, [columns, *([row.get(column, "") for column in columns] for row in parsed)])


def fork(width, inside=""):
    tasks = "\n".join(f"t{n}: task | next: join {inside}" for n in range(width))
    return f"fork: parallel gateway | next: {', '.join(f't{n}' for n in range(width))} {inside}\n{tasks}"


def parallel_branches(count, element="task", trigger="", script=""):
    branches = [
        f"t{n} | {element} | | | {trigger} | {script} | join".replace("#", str(n)) for n in range(count)
    ]
    targets = ", ".join(f"t{n}" for n in range(count))
    head = f"start | start event | | | | | fork\nfork | parallel gateway | | | | | {targets}"
    return xml(
        "\n".join([head, *branches, "join | parallel gateway | | | | | end\nend | end event | | | | |"])
    )
