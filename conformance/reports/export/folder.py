"""Writing into a folder that may hold other people's files.

A manifest has the digest of each file that was exported. A file is ours only while it still has that digest,
or is empty, as a power cut may leave it: to flush each file would take a quarter of an export's time.
"""

import hashlib
import json
import re
from collections.abc import Container, Mapping
from itertools import count
from pathlib import Path

from conformance.errors import InputError
from conformance.outputs import read_text, require_format, write_atomically

MANIFEST = ".bpmn-conformance-export.json"
_FORMAT = 1


def free_name(text: str, suffix: str, taken: Container[str]) -> str:
    """A name that is safe on any file system, whatever the text holds."""
    stem = re.sub(r"[^a-z0-9]+", "-", text.lower())[:120].strip("-") or "model"
    names = (f"{stem}.{copy}{suffix}" if copy > 1 else stem + suffix for copy in count(1))
    return next(name for name in names if name not in taken)


def write_folder(folder: Path, files: Mapping[str, str], command: str = "export") -> None:
    """Replaces what was written before. If anything else is in the way, nothing is changed."""
    cannot = "cannot export" if command == "export" else "cannot write"
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{cannot} to {folder}: it is not a folder")
    folder.mkdir(parents=True, exist_ok=True)
    present = {entry.name: entry for entry in folder.iterdir()}
    before = _read_manifest(present[MANIFEST]) if MANIFEST in present else {}
    ours = {
        name: digest
        for name in present.keys() & before.keys()
        if _is_plain(present[name])
        and (digest := _digest(present[name].read_bytes())) in (*before[name], _digest(b""))
    }
    # Asked of the file system, which may not tell upper case from lower.
    taken = (name for name in files if (folder / name).exists() or name in present)
    if in_the_way := sorted(name for name in taken if name not in ours):
        more = f" and {len(in_the_way) - 1} more" if len(in_the_way) > 1 else ""
        raise InputError(
            f"{cannot}: that would overwrite {folder / in_the_way[0]}{more}, which `{command}` did not "
            "write or which has been edited; choose another folder"
        )
    after = {name: _digest(text.encode()) for name, text in files.items()}
    # Until the end both old and new content count as ours, so that an interrupted export can be run again.
    _write_manifest(folder, ours, after)
    for name in files:
        if ours.get(name) != after[name]:
            write_atomically(folder / name, files[name], flush=False)
    for name in ours.keys() - files.keys():
        present[name].unlink()
    _write_manifest(folder, after)


def _is_plain(file: Path) -> bool:
    return file.is_file() and not file.is_symlink()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_manifest(file: Path) -> dict[str, list[str]]:
    try:
        manifest = json.loads(read_text(file)) if _is_plain(file) else None
    except (ValueError, RecursionError):
        manifest = None
    match manifest:
        case {"format": found, "files": dict(files)} if all(type(each) is list for each in files.values()):
            require_format(file, found, _FORMAT, "the manifest of an export")
            return files
    raise InputError(f"{file} is damaged, so there is no telling which files are ours; choose another folder")


def _write_manifest(folder: Path, *versions: Mapping[str, str]) -> None:
    files = {
        name: [each[name] for each in versions if name in each] for version in versions for name in version
    }
    write_atomically(folder / MANIFEST, json.dumps({"format": _FORMAT, "files": files}, indent=1) + "\n")
