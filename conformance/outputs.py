"""Files that commands write."""

import os
import tempfile
from pathlib import Path

from conformance.errors import InputError


def ensure_writable(file: Path) -> None:
    """Called before the work, so that its results are not lost to a mistyped path."""
    try:
        if file.is_dir():
            raise InputError(f"cannot write {file}: it is a folder")
        if not _is_stream(file):
            tempfile.TemporaryFile(dir=file.resolve().parent).close()
        if file.exists() and not os.access(file, os.W_OK):
            raise InputError(f"cannot write {file}: it is read-only")
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None


def write_atomically(file: Path, text: str) -> None:
    """A reader sees the old content or the new, whenever this process dies."""
    content = text.encode(errors="backslashreplace")
    if _is_stream(file):
        with file.open("ab") as stream:
            stream.write(content)
        return
    target = file.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_stream(file: Path) -> bool:
    """Such as /dev/stdout, which must be written to and not replaced."""
    return file.exists() and (not file.is_file() or file.parent in (Path("/dev"), Path("/dev/fd")))
