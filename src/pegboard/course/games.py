"""Makes a course's `games/` folder importable as `pegboard.games`, and tells what is released."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from ..exports import home_of

PACKAGE = "pegboard.games"
# The allow-list: these files, or folders, of a game reach students. Nothing else does.
RELEASED = ("advice", "board", "visible")


def packaged_course() -> Path:
    """Return the course that comes with Pegboard: inside a wheel, or at a checkout's root."""
    inside = Path(__file__).parents[1] / "_course"
    return inside if inside.is_dir() else Path(__file__).parents[3]


def is_released(module: str) -> bool:
    """Tell whether students may have this module, which is named as `games.GAME.FILE`."""
    return all(part in RELEASED for part in module.split(".")[2:3])


def path_of(module: str, course_root: Path) -> Path | None:
    """Find `games.GAME.FILE`. A game that the course has no folder for is the packaged one."""
    parts = module.split(".")
    has_it = len(parts) > 1 and course_root.joinpath(*parts[:2]).is_dir()
    path = (course_root if has_it else packaged_course()).joinpath(*parts)
    if len(parts) == 1:
        return course_root  # only a name to hang the games on
    return next((each for each in (path.with_suffix(".py"), path) if each.exists()), None)


def modules_named_in(code: str, course_root: Path) -> list[str]:
    """Return the modules below `pegboard` that a notebook's code reaches by name."""
    found = []
    for dotted in re.findall(r"\bpegboard\.(\w+(?:\.\w+)*)", code):
        parts = dotted.split(".")
        if parts[0] == "games":
            prefixes = (".".join(parts[:end]) for end in range(len(parts), 0, -1))
            found.append(next(each for each in prefixes if path_of(each, course_root)))
        elif home := home_of(".".join(parts[:2])) or home_of(parts[0]):
            found.append(home[0])
    return list(dict.fromkeys(found))


def game_files(course_root: Path) -> dict[str, Path]:
    """Return the code of all games that the course can use, by its path below `games/`."""
    roots = (packaged_course(), course_root)
    folders = {game.name: game for root in roots for game in (root / "games").glob("[!._]*/")}
    return {
        path.relative_to(folder.parent).as_posix(): path
        for _, folder in sorted(folders.items())
        for entry in sorted(folder.glob("[!._]*"))
        if entry.name != "answers"
        for path in (entry, *sorted(entry.rglob("*.py")))
        if path.is_file()
    }


class Games(MetaPathFinder, Loader):
    """Imports from the source text, so that an edit always counts and nothing is written."""

    def __init__(self, course_root: Path) -> None:
        self.course_root = course_root
        self.is_closed = False
        self.sources: dict[Path, bytes] = {}

    def find_spec(self, name: str, _path: Sequence[str] | None, *_: Any) -> ModuleSpec | None:
        module = name.removeprefix("pegboard.")
        if not f"{name}.".startswith(f"{PACKAGE}.") or (self.is_closed and not is_released(module)):
            return None
        path = path_of(module, self.course_root)
        return ModuleSpec(name, self, origin=str(path), is_package=path.is_dir()) if path else None

    def exec_module(self, module: ModuleType) -> None:
        def submodule(name: str) -> ModuleType:
            full_name = f"{module.__name__}.{name}"
            if name.startswith("_") or not (
                full_name in sys.modules or self.find_spec(full_name, ())
            ):
                raise AttributeError(f"There is no {name}.py in {path}.")
            return import_module(full_name)

        path = Path(str(module.__spec__ and module.__spec__.origin))
        if path.is_dir():
            vars(module)["__getattr__"] = submodule
        else:
            self.sources[path] = path.read_bytes()
            exec(compile(self.sources[path], path, "exec", dont_inherit=True), vars(module))

    def is_current(self, course_root: Path) -> bool:
        unchanged = (
            path.exists() and path.read_bytes() == text for path, text in self.sources.items()
        )
        return course_root == self.course_root and all(unchanged)

    @contextmanager
    def closed(self) -> Iterator[None]:
        """Put all that is not released out of reach, while student code runs in this process."""
        hidden = {name: each for name, each in _loaded().items() if not is_released(name[9:])}
        for name in hidden:
            parent, _, child = name.rpartition(".")
            vars(hidden.get(parent) or sys.modules[parent]).pop(child, None)
            del sys.modules[name]
        self.is_closed = True
        try:
            yield
        finally:
            self.is_closed = False
            sys.modules.update(hidden)


def _loaded() -> dict[str, ModuleType]:
    return {name: each for name, each in [*sys.modules.items()] if name.startswith(PACKAGE)}


def games(course_root: Path | None = None) -> Games:
    """Return the importer, switched to this course. By default it is the one that we are in."""
    current = next((each for each in sys.meta_path if isinstance(each, Games)), None)
    if current and (course_root is None or current.is_current(course_root)):
        return current
    if current:
        sys.meta_path.remove(current)
    for name in _loaded():
        del sys.modules[name]
    vars(sys.modules["pegboard"]).pop("games", None)
    if course_root is None:
        around = (Path.cwd(), *Path.cwd().parents)
        courses = (folder for folder in around if (folder / "nbgrader_config.py").exists())
        course_root = next(courses, packaged_course())
    sys.meta_path.insert(0, importer := Games(course_root))
    return importer


def advice_for(assignment: str) -> ModuleType | None:
    """Return `games/ASSIGNMENT/advice.py`, if there is one."""
    found = path_of(f"games.{assignment}.advice", games().course_root)
    return import_module(f"{PACKAGE}.{assignment}.advice") if found else None
