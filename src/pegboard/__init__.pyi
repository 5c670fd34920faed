"""Every name that a notebook or a game can use. docs/reference.md describes them."""

from typing import Any

from .kit.boards.board import Board as Board
from .kit.boards.bug_hunt import find_the_bug as find_the_bug
from .kit.boards.replay import Fault as Fault
from .kit.boards.replay import Replay as Replay
from .kit.boards.replay import results as results
from .kit.boards.text import text_board as text_board
from .kit.chance import by_chance as by_chance
from .kit.chance import random_draws as random_draws
from .kit.charts import histograms as histograms
from .kit.checks import check as check
from .kit.checks import progress as progress
from .kit.examples import example as example
from .kit.explanations import stopped as stopped
from .kit.failures import Failure as Failure
from .kit.failures import Symptom as Symptom
from .kit.folding import fold_output as fold_output
from .kit.hints import hint as hint
from .kit.session import protect as protect
from .kit.session import report as report
from .kit.session import slip as slip
from .kit.session import start as start
from .kit.session import trial as trial
from .kit.transcripts import mentions as mentions
from .kit.transcripts import words as words
from .kit.trials import Case as Case
from .kit.trials import Trial as Trial
from .kit.trials import all_of as all_of
from .kit.values import value_type as value_type
from .kit.watching import watch as watch
from .kit.workspace import Outcome as Outcome
from .kit.workspace import ProblemKind as ProblemKind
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

def __getattr__(name: str) -> Any: ...
