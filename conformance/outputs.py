"""Files that commands write, and read back."""

import fcntl
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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


def ensure_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Each output can be written, and would replace neither an input nor another output."""
    taken = {_identity(file): f"the input {file}" for file in inputs}
    for file in outputs:
        ensure_writable(file)
        if not _is_stream(file):
            if _identity(file) in taken:
                raise InputError(f"cannot write {file}: that would overwrite {taken[_identity(file)]}")
            taken[_identity(file)] = "another output"


def _identity(file: Path) -> object:
    return (file.stat().st_dev, file.stat().st_ino) if file.exists() else file.resolve()


def read_text(file: Path) -> str:
    """Line ends are left as they are."""
    try:
        return file.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"cannot read {file}: it is not UTF-8") from None


def require_format(file: Path, found: object, known: int, what: str) -> None:
    if type(found) is not int or found < 1:
        raise InputError(f"{file} is not {what}: it has no `format` number")
    if found > known:
        raise InputError(
            f"{file} has the newer format {found}, and this release reads format {known}; "
            "upgrade bpmn-conformance"
        )


def write_atomically(file: Path, text: str, flush: bool = True) -> None:
    """A reader sees the old content or the new, whenever this process dies. `flush` is for a power cut."""
    content = text.encode(errors="backslashreplace")
    if _is_stream(file):
        with file.open("ab") as stream:
            stream.write(content)
        return
    target = file.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            if flush:
                stream.flush()
                os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def taking_turns(file: Path) -> Iterator[None]:
    """For reading a file and then replacing it. Its folder is locked, as the file itself will be gone."""
    folder = os.open(file.resolve().parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def text_to_replace(file: Path) -> str:
    """What writing the file would destroy, with its byte order mark and its line ends."""
    if not file.exists() or _is_stream(file):
        return ""
    try:
        return file.read_bytes().decode()
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"cannot write {file}: it holds something else, which is not UTF-8") from None


def _is_stream(file: Path) -> bool:
    """Such as /dev/stdout, which must be written to and not replaced."""
    return file.exists() and (not file.is_file() or file.parent in (Path("/dev"), Path("/dev/fd")))
