"""Measures how far the line that a notebook points at can be trusted.

Each wrong answer of the bank and each mutant is checked in a released notebook, in a real kernel.
Where its last hint points at a line, the edited code behind that hint is given to the hidden tests.
Run `python -m scripts.notebook_hints [ASSIGNMENT ...]`.
"""

import ast
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import nbformat
from nbclient import NotebookClient

from pegboard.course.notebooks import solutions
from pegboard.grading.notebook_grader import NotebookGrader
from pegboard.support.kernels import PortlessKernelManager
from scripts.mutate import RUBRIC, mutants_of
from tests.bank import bank
from tests.helpers import ASSIGNMENTS, cell, solved, source
from tests.marking.grader import grader

# A notebook keeps no edited code, so this is run in it to take a copy.
_KEEP_REPAIRS = """
import _pegboard.kit.search.last_hint as _hinting
from _pegboard.kit.session import current as _current

def _search(*arguments, _real=_hinting.search):
    _hinting.repair = _real(*arguments)
    return _hinting.repair

_hinting.search = _search
"""


class Hinted(NamedTuple):
    exercise: str
    repaired: str  # '' if the notebook pointed at no line
    seconds: float  # for the whole check


def hints_in_a_notebook(name: str) -> Iterator[Hinted]:
    notebook = nbformat.from_dict(solved(name))
    client = NotebookClient(notebook, kernel_manager_class=PortlessKernelManager, allow_errors=True)

    def run(code: str) -> str:
        notebook.cells.append(nbformat.v4.new_code_cell(code))
        ran = client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1)
        return "".join(output.get("data", {}).get("text/plain", "") for output in ran.outputs)

    with client.setup_kernel():
        for index, given in enumerate(list(notebook.cells)):
            client.execute_cell(given, index)
        run(_KEEP_REPAIRS)
        for exercise, answers in bank(name).items():
            wrong = [answer.source for answer in answers if not answer.is_right]
            for code in wrong + mutants_of(name, exercise):
                run(code)
                began = time.perf_counter()
                run(cell(solved(name), f"{exercise}_examples")["source"])
                seconds = time.perf_counter() - began
                has_a_hint = f"_current().last_hints[{exercise!r}]"
                repaired = run(f"_hinting.repair.source if {has_a_hint} else ''")
                yield Hinted(exercise, ast.literal_eval(repaired), seconds)
            run(solutions(source(name))[exercise])


def confirmed_in(name: str) -> tuple[int, int]:
    """Return how many hints there were, and how many of them the hidden tests confirm."""
    hinted = [hint for hint in hints_in_a_notebook(name) if hint.repaired]
    confirmed = 0
    NotebookGrader.searches = False
    with grader(name) as grade:
        for exercise, repaired, _ in hinted:
            if grade({exercise: repaired}, None if name == RUBRIC else exercise).losses:
                print(f"The hidden tests fail this repair:\n{repaired}\n")
            else:
                confirmed += 1
    slowest = max((hint.seconds for hint in hinted), default=0)
    print(f"{name}: {confirmed} of {len(hinted)} confirmed. The slowest took {slowest:.1f} s")
    sys.stdout.flush()
    return len(hinted), confirmed


def main(names: list[str]) -> None:
    with ProcessPoolExecutor(2) as pool:
        hinted, confirmed = zip(*pool.map(confirmed_in, names or ASSIGNMENTS), strict=True)
    print(f"In all, {sum(confirmed)} of {sum(hinted)} are confirmed.")


if __name__ == "__main__":
    main(sys.argv[1:])
