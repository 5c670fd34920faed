"""Makes a course's `games/` folder importable as `pegboard.games`, and tells what is released.

Call `games(course_root)` to switch to a course. After that, `games/GAME/FILE.py` can be imported as
`pegboard.games.GAME.FILE`, or reached as an attribute with no import, as notebooks do.

Below, a module is named without the leading `pegboard.`, as `games.GAME.FILE`.
"""

from __future__ import annotations

import re
import sys
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

PACKAGE = "pegboard.games"
# The allow-list: these files, or folders, of a game reach students. Nothing else does.
RELEASED = ("advice", "board", "visible")


def packaged_course() -> Path:
    """Return the course that comes with Pegboard: inside a wheel, or at a checkout's root."""
    inside_the_wheel = Path(__file__).parents[1] / "_course"
    if inside_the_wheel.is_dir():
        return inside_the_wheel
    return Path(__file__).parents[3]


def is_released(module: str) -> bool:
    """Tell whether students may have this module. `games` and `games.GAME` hold no code."""
    parts = module.split(".")
    return len(parts) < 3 or parts[2] in RELEASED


def path_of(module: str, course_root: Path) -> Path | None:
    """Return the file or the folder of a module, or None if the course has neither."""
    folder = course_root.joinpath(*module.split("."))
    for path in (folder.with_suffix(".py"), folder):
        if path.exists():
            return path
    return None


def modules_named_in(code: str, course_root: Path) -> list[str]:
    """Return the course's modules that a notebook's code reaches as `pegboard.games.GAME.FILE`."""
    modules = []
    for dotted_name in re.findall(r"\bpegboard\.(games(?:\.\w+)*)", code):
        # The name may go on past the module, as in `games.GAME.board.play`.
        module = dotted_name
        while module and not path_of(module, course_root):
            module = module.rpartition(".")[0]
        if module and module not in modules:
            modules.append(module)
    return modules


def game_files(course_root: Path) -> dict[str, Path]:
    """Return the files of the course's games, by their path below `games/`. Answers are not."""
    games_folder = course_root / "games"
    files = {}
    for game in sorted(games_folder.glob("[!._]*/")):
        for entry in sorted(game.glob("[!._]*")):
            if entry.name == "answers":
                continue
            for path in (entry, *sorted(entry.rglob("*.py"))):
                if path.is_file():
                    files[path.relative_to(games_folder).as_posix()] = path
    return files


class _GameLoader(SourceFileLoader):
    """Imports a file without a bytecode cache, which could miss a quick edit."""

    def get_code(self, fullname: str) -> CodeType:
        if games().released_only and not is_released(fullname.removeprefix("pegboard.")):
            raise ModuleNotFoundError(f"No module named {fullname!r}", name=fullname)
        return self.source_to_code(self.get_data(self.path), self.path)


class _Folder(ModuleType):
    """A folder as a package. Reading one of its attributes imports the file of that name."""

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name)
        self.__path__ = [str(folder)]
        sys.modules[name] = self
        sys.path_importer_cache[str(folder)] = FileFinder(str(folder), (_GameLoader, [".py"]))
        for child in folder.glob("[!._]*/"):
            is_hidden_by_a_file = child.with_suffix(".py").exists()
            if child.name != "answers" and not is_hidden_by_a_file:
                setattr(self, child.name, _Folder(f"{name}.{child.name}", child))

    def __getattr__(self, name: str) -> ModuleType:
        if name.startswith("_"):
            raise AttributeError(name)
        full_name = f"{self.__name__}.{name}"
        try:
            return import_module(full_name)
        except ModuleNotFoundError as error:
            if error.name != full_name:
                raise  # the file exists, and one of its own imports fails
            raise AttributeError(f"There is no {name}.py in {self.__path__[0]}.") from None


class Games(_Folder):
    """The package `pegboard.games`, for one course."""

    def __init__(self, course_root: Path, released_only: bool) -> None:
        super().__init__(PACKAGE, course_root / "games")
        self.course_root = course_root
        self.released_only = released_only
        # A student's process must not read hidden files, even to hash them.
        self._hash = None if released_only else _hash_of_code(course_root)

    def is_current(self, course_root: Path) -> bool:
        """Tell whether it is this course's, and no file has been edited since it was made."""
        return self.course_root == course_root and self._hash == _hash_of_code(course_root)


def _hash_of_code(course_root: Path) -> int:
    contents = []
    for name, path in game_files(course_root).items():
        if path.suffix == ".py":
            contents.append((name, path.read_bytes()))
    return hash(tuple(contents))


def games(course_root: Path | None = None, *, released_only: bool = False) -> Games:
    """Switch `pegboard.games` to a course, and return it.

    With no course, the current one stays, and the first is the one around the working directory.
    With `released_only`, hidden files cannot be imported: that is for a student's process.
    """
    current = sys.modules.get(PACKAGE)
    if isinstance(current, Games):
        if course_root is None:
            return current
        if not released_only and current.is_current(course_root):
            return current
    for name in list(sys.modules):
        if name.startswith(f"{PACKAGE}."):
            del sys.modules[name]
    return Games(course_root or _course_around(Path.cwd()), released_only)


def _course_around(folder: Path) -> Path:
    for candidate in (folder, *folder.parents):
        if (candidate / "nbgrader_config.py").exists():
            return candidate
    return folder


def advice_for(assignment: str) -> ModuleType | None:
    """Return the module `games/ASSIGNMENT/advice.py`, if there is one."""
    if path_of(f"games.{assignment}.advice", games().course_root):
        return import_module(f"{PACKAGE}.{assignment}.advice")
    return None
