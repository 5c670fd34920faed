"""Pegboard: an nbgrader course that teaches Python through games.

The public surface is the `pegboard` command, `pegboard.config.configure`, and the names that
docs/reference.md describes. Every module is private. The names are of three kinds:

- the kit's, which students get too. `kit/__init__.py` lists them;
- those for hidden tests, which are listed below;
- `pegboard.games`, the `games/` folder of the course.

The last two are imported on first use, so that a process which runs student code never loads them
by accident.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .kit import *  # noqa: F403

if TYPE_CHECKING:
    from .marking.comparison import like_solution as like_solution
    from .marking.conversation import talks_like_solution as talks_like_solution
    from .marking.marks import Level as Level
    from .marking.marks import figure as figure
    from .marking.marks import level as level
    from .marking.marks import mark as mark
    from .marking.randomness import randomness as randomness
    from .marking.solution import solution as solution
    from .marking.structure import has_loop_condition as has_loop_condition
    from .marking.structure import has_no_global_state as has_no_global_state
    from .marking.work import Work as Work
    from .marking.work import work as work

# Each name for hidden tests, and the module in `marking/` that defines it.
HIDDEN_NAMES = {
    "like_solution": "comparison",
    "talks_like_solution": "conversation",
    "Level": "marks",
    "figure": "marks",
    "level": "marks",
    "mark": "marks",
    "randomness": "randomness",
    "solution": "solution",
    "has_loop_condition": "structure",
    "has_no_global_state": "structure",
    "Work": "work",
    "work": "work",
}


def __getattr__(name: str) -> Any:
    if name in HIDDEN_NAMES:
        module = import_module(f".marking.{HIDDEN_NAMES[name]}", __name__)
        return getattr(module, name)
    if name == "games":
        from .course.games import games

        return games()
    raise AttributeError(f"module 'pegboard' has no attribute {name!r}")
