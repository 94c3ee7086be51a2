"""Builds the Java adapter for one engine with Maven, and says how to run it."""

import os
import re
import shutil
import zipfile
from pathlib import Path

from attrs import frozen

from conformance.adapters.building import built, require
from conformance.errors import InputError

SOURCES = Path(__file__).parent


@frozen
class Release:
    group: str
    version: str


PINNED = {"operaton": Release("org.operaton.bpm", "1.0.3"), "flowable": Release("org.flowable", "8.0.0")}

_JDK = "a JDK, version 17 or later"
_JAVA = [
    "java",
    "-XX:TieredStopAtLevel=1",  # A run is too short for the optimising compiler to pay.
    "-XX:CompileThresholdScaling=0.25",
    "-XX:+UseSerialGC",
    "-Xmn96m",
    "-XX:-UsePerfData",
    "-Xlog:disable",  # The JVM would write its warnings among the replies.
    "-Duser.timezone=UTC",
]
_NOT_THE_BUILD = ("-sources.jar", "-javadoc.jar", "-tests.jar")


def command(name: str, version: str | None, path: Path | None) -> list[str]:
    require(name, {"java": _JDK, "javac": _JDK, "mvn": "Apache Maven"})
    version = version or PINNED[name].version
    if not re.fullmatch(r"[0-9][\w.-]*", version):
        raise InputError(f"{version!r} is not a Maven version, such as {PINNED[name].version}")
    local = _local_build(name, path) if path else []
    jars = _jars(name, version)
    program = [
        "-cp",
        os.pathsep.join(map(str, local + jars)),
        f"adapter.{name}.{name.title()}",
        f"{version}+local" if local else version,
    ]
    if local or version.endswith("-SNAPSHOT"):  # An archive would be stale after each of their rebuilds.
        return [*_JAVA, *program]
    # Class data sharing: the classes that one short run loads are archived, for later starts to map.
    inputs = [Path(shutil.which("java") or "java").resolve(), *jars]
    archive = built(
        f"{name} {version}",
        SOURCES,
        [[*_JAVA, "-XX:ArchiveClassesAtExit=classes.jsa", *program, "rehearsal.jsonl"]],
        fingerprint=repr([(str(file), file.stat().st_mtime_ns) for file in inputs]),
    )
    return [*_JAVA, f"-XX:SharedArchiveFile={archive / 'classes.jsa'}", *program]


def _jars(name: str, version: str) -> list[Path]:
    """The engine's jars stay in Maven's repository, so a SNAPSHOT that is installed again is picked up."""
    maven = [
        *("mvn", "--batch-mode", "--quiet", "-Dstyle.color=never"),
        *(f"-Dengine.group={PINNED[name].group}", f"-Dengine.name={name}", f"-Dengine.version={version}"),
        *("compiler:compile", "jar:jar", "dependency:build-classpath"),
    ]
    return _class_path(built(f"{name} {version}", SOURCES, [maven], is_current=_has_its_libraries))


def _class_path(build: Path) -> list[Path]:
    libraries = (build / "target" / "classpath.txt").read_text(encoding="utf-8").split(os.pathsep)
    return [build / "target" / "adapter.jar", *map(Path, libraries)]


def _has_its_libraries(build: Path) -> bool:
    """Maven's repository may have been emptied since, or a SNAPSHOT installed again, with other needs."""
    adapter, *libraries = _class_path(build)
    snapshots = (jar for jar in libraries if jar.parent.name.endswith("-SNAPSHOT"))
    return all(jar.exists() for jar in (adapter, *libraries)) and all(
        jar.stat().st_ctime_ns <= adapter.stat().st_ctime_ns for jar in snapshots
    )


def _local_build(name: str, path: Path) -> list[Path]:
    """What goes before the release on the class path. Nothing is copied, so a rebuild is picked up."""
    package = f"org/{name}/"
    path = path.absolute()
    if (path / package).is_dir() and any((path / package).rglob("*.class")):
        return [path]
    jars = [path]
    if path.is_dir():
        jars = [jar for jar in sorted(path.glob("*.jar")) if not jar.name.endswith(_NOT_THE_BUILD)]
    # Java ignores a useless entry, and the release would be judged in the local build's name.
    if not any(_holds_classes(jar, package) for jar in jars):
        raise InputError(
            f"{path} holds no classes under {package}: give a jar, or a folder of classes or jars"
        )
    return jars


def _holds_classes(jar: Path, package: str) -> bool:
    try:
        with zipfile.ZipFile(jar) as archive:
            return any(entry.startswith(package) and entry.endswith(".class") for entry in archive.namelist())
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot read {jar} as a jar: {error}") from None
