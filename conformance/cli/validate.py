import sys
from pathlib import Path

import click

from conformance.cli import DID_NOT_HOLD, HELD, NOT_JUDGED, complain
from conformance.errors import InputError
from conformance.reports.text import one_line
from conformance.scenarios.model_files import read_model_bytes
from refengine import ModelError, load


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
def command(files: tuple[Path, ...]) -> None:
    """Say whether the reference engine can run each model and, if not, every reason."""
    sys.exit(max([_validate(file) for file in files]))


def _validate(file: Path) -> int:
    try:
        definitions = load(read_model_bytes(file))
    except OSError as error:
        complain(InputError(f"cannot read {file}: {error.strerror}"))
        return NOT_JUDGED
    except ModelError as error:
        status, verdict, remarks = DID_NOT_HOLD, str(error.kind), error.reasons
    else:
        processes = ", ".join(process.id for process in definitions.processes)
        status, verdict, remarks = HELD, f"ok ({processes})", list(definitions.notes)
    lines = [f"{file}:{remark.line}: {remark.kind}: {remark.element}: {remark.message}" for remark in remarks]
    click.echo("\n".join(map(one_line, [*lines, f"{file}: {verdict}"])))
    return status
