"""What runs in a student's notebook. It needs only the standard library, IPython and ipywidgets.

Release copies all these modules into each notebook's set-up cell, as they are, comments included.
So they import each other relatively, and they know no game and no solution.

To read it, start at `checks.py`. A check runs cases (`examples.py`, `variables.py`, `rules.py`,
`chance.py`) against a trial (`trials.py`), which calls the student's function through a workspace
(`workspace.py`, `calls.py`).
A case that does not pass returns a failure (`failures.py`), worded by `explanations.py` and shown
as a card (`display.py`, `markup.py`), with the code that ran (`walkthrough.py`) and the hints.

The names below are those that a notebook reaches as `pegboard.NAME`.
"""

from .boards.board import Board
from .boards.bug_hunt import find_the_bug
from .boards.replay import Fault, Replay, results
from .boards.text import text_board
from .chance import by_chance, random_draws
from .charts import histograms
from .checks import check, progress
from .examples import example
from .explanations import stopped
from .failures import Failure, Symptom
from .folding import fold_output
from .hints import hint
from .rules import avoids, is_recursive
from .session import protect, report, slip, start, trial
from .transcripts import mentions, words
from .trials import Case, Trial, all_of
from .values import value_type
from .variables import equals
from .watching import watch
from .workspace import Outcome, ProblemKind

__all__ = [
    "Board",
    "Case",
    "Failure",
    "Fault",
    "Outcome",
    "ProblemKind",
    "Replay",
    "Symptom",
    "Trial",
    "all_of",
    "avoids",
    "by_chance",
    "check",
    "equals",
    "example",
    "find_the_bug",
    "fold_output",
    "hint",
    "histograms",
    "is_recursive",
    "mentions",
    "progress",
    "protect",
    "random_draws",
    "report",
    "results",
    "slip",
    "start",
    "stopped",
    "text_board",
    "trial",
    "value_type",
    "watch",
    "words",
]
