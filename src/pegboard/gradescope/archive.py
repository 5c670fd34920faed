"""Builds the zip that Gradescope takes as an autograder."""

from __future__ import annotations

import shlex
import tempfile
from importlib import metadata
from importlib.resources import files
from pathlib import Path

from wheel.wheelfile import WheelFile

from ..course.folder import CONFIG_FILE, Course
from ..course.games import game_files
from ..support.files import zipped

_WHEEL = b"Wheel-Version: 1.0\nGenerator: pegboard\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def autograder_zip(course: Course, name: str) -> bytes:
    """Return a zip of one assignment, the games, Pegboard itself and Gradescope's two scripts."""
    folder = course.source_folder(name)
    contents = {
        f"course/{CONFIG_FILE}": (course.root / CONFIG_FILE).read_bytes(),
        **_files_under(folder, f"course/{folder.relative_to(course.root).as_posix()}"),
    }
    for name_in_games, path in game_files(course.root).items():
        contents[f"course/games/{name_in_games}"] = path.read_bytes()
    scripts = ("setup.sh", "run_autograder")
    for script in scripts:
        text = files(__package__).joinpath("templates", script).read_text(encoding="utf-8")
        contents[script] = text.replace("ASSIGNMENT", shlex.quote(name)).encode()
    contents["constraints.txt"] = _versions_here().encode()
    release = f"pegboard-{metadata.version('pegboard')}"
    filename = f"{release}-py3-none-any.whl"
    contents[filename] = _wheel(filename)
    return zipped(contents, scripts)


def _files_under(folder: Path, prefix: str) -> dict[str, bytes]:
    """Read a folder's files, each under `prefix/`. Hidden files and `_course/` are skipped."""
    contents = {}
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        is_skipped = any(part.startswith((".", "__pycache__", "_course")) for part in inner.parts)
        if path.is_file() and not is_skipped:
            contents[f"{prefix}/{inner.as_posix()}"] = path.read_bytes()
    return contents


def _versions_here() -> str:
    """Return pip constraints that pin nbgrader and its database to the versions in use here."""
    return "".join(
        f"{package}=={metadata.version(package)}\n" for package in ("nbgrader", "SQLAlchemy")
    )


def _wheel(filename: str) -> bytes:
    """Pack the installed package again. Building one would need its checkout and the network."""
    installed = metadata.distribution("pegboard")
    with tempfile.TemporaryDirectory(prefix="pegboard-") as folder:
        path = Path(folder, filename)
        with WheelFile(path, "w") as wheel:
            for name, data in _files_under(Path(__file__).parents[1], "pegboard").items():
                wheel.writestr(name, data)
            for name in ("METADATA", "entry_points.txt"):
                wheel.writestr(f"{wheel.dist_info_path}/{name}", installed.read_text(name) or "")
            wheel.writestr(f"{wheel.dist_info_path}/WHEEL", _WHEEL)
        return path.read_bytes()
