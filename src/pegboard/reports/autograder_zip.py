"""Builds the zip that Gradescope takes as an autograder."""

from __future__ import annotations

import base64
import hashlib
import shlex
from importlib import metadata
from importlib.resources import files
from pathlib import Path

from ..course.folder import CONFIG_FILE, Course
from ..files import zipped
from ..game_loader import game_files

_WHEEL = b"Wheel-Version: 1.0\nGenerator: pegboard\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def autograder_zip(course: Course, name: str) -> bytes:
    folder = course.source_path(name).parent
    contents = {
        f"course/{CONFIG_FILE}": (course.root / CONFIG_FILE).read_bytes(),
        **_files_under(folder, f"course/{folder.relative_to(course.root).as_posix()}"),
    }
    contents |= {
        f"course/games/{key}": path.read_bytes() for key, path in game_files(course.root).items()
    }
    scripts = ("setup.sh", "run_autograder")
    for script in scripts:
        text = files(__package__).joinpath("templates", script).read_text(encoding="utf-8")
        contents[script] = text.replace("ASSIGNMENT", shlex.quote(name)).encode()
    contents["constraints.txt"] = _versions_here().encode()
    release = f"pegboard-{metadata.version('pegboard')}"
    contents[f"{release}-py3-none-any.whl"] = _wheel(f"{release}.dist-info")
    return zipped(contents, scripts)


def _files_under(folder: Path, prefix: str) -> dict[str, bytes]:
    found = ((path, path.relative_to(folder)) for path in sorted(folder.rglob("*")))
    return {
        f"{prefix}/{inner.as_posix()}": path.read_bytes()
        for path, inner in found
        if path.is_file()
        and not any(part.startswith((".", "__pycache__", "_course")) for part in inner.parts)
    }


def _versions_here() -> str:
    """Pin what decides a grade to the versions with which the instructor has tried it."""
    return "".join(f"{each}=={metadata.version(each)}\n" for each in ("nbgrader", "SQLAlchemy"))


def _wheel(information: str) -> bytes:
    """Pack the installed package again. Building one would need its checkout and the network."""
    installed = metadata.distribution("pegboard")
    contents = _files_under(Path(__file__).parents[1], "pegboard")
    for name in ("METADATA", "entry_points.txt"):
        contents[f"{information}/{name}"] = (installed.read_text(name) or "").encode()
    contents[f"{information}/WHEEL"] = _WHEEL
    record = [f"{name},sha256={_checksum(data)},{len(data)}\n" for name, data in contents.items()]
    contents[f"{information}/RECORD"] = "".join([*record, f"{information}/RECORD,,\n"]).encode()
    return zipped(contents)


def _checksum(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
