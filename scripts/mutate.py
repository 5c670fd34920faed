"""Changes each reference solution in small ways, and lists the changes that keep full marks."""

import difflib
import sys
import tomllib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import libcst
import libcst.matchers
from mutmut.mutation.mutators import mutation_operators

from pegboard.course.notebooks import solutions
from tests.helpers import ASSIGNMENTS, ROOT, source
from tests.marking.grader import grader
from tests.marking.rerun import untrue

HARMLESS = ROOT / "tests/marking/harmless_mutants.toml"
RUBRIC = "mastermind_codebreaker"  # its rows look at several functions at once


def mutants(code: str) -> Iterator[str]:
    """Yield the code with one small change at a time, by mutmut's operators."""
    module = libcst.parse_module(code)
    for node in libcst.matchers.findall(module, libcst.matchers.MatchIfTrue(lambda _: True)):
        text = module.code_for_node(node) if isinstance(node, libcst.BaseString) else ""
        for kind, label, operator in mutation_operators:
            # The capitals of a sentence cost nothing, and a docstring does nothing.
            capitals = label in ("string.lower", "string.upper") and " " in text
            if isinstance(node, kind) and not capitals and not text.startswith('"""'):
                for changed in operator(node):
                    yield libcst.ensure_type(module.deep_replace(node, changed), libcst.Module).code


def changed_line(code: str, mutant: str) -> str:
    lines = difflib.ndiff(code.splitlines(), mutant.splitlines())
    return " ".join(line[2:].strip() for line in lines if line.startswith("+ "))


def survivors(job: tuple[str, str]) -> tuple[int, list[str], list[str]]:
    """Return the number of mutants, the line of each that loses nothing, and untrue reports."""
    name, exercise = job
    code = solutions(source(name))[exercise]
    every = [mutant for mutant in dict.fromkeys(mutants(code)) if mutant != code]
    with grader(name) as grade:
        only = None if name == RUBRIC else exercise
        if not every or grade({exercise: code}, only).losses:
            raise RuntimeError(f"The solution of {exercise} has no mutants, or loses marks.")
        marks = {mutant: grade({exercise: mutant}, only) for mutant in every}
    kept = [changed_line(code, mutant) for mutant in every if not marks[mutant].losses]
    reports = []
    for mutant in every:
        _, untrue_reports = untrue(name, {exercise: mutant}, marks[mutant].text)
        reports += untrue_reports
    return len(every), kept, reports


def main(names: list[str]) -> int:
    harmless = tomllib.loads(HARMLESS.read_text("utf-8"))
    jobs = []
    for name in names or ASSIGNMENTS:
        jobs += [(name, exercise) for exercise in solutions(source(name))]
    faults = 0
    with ProcessPoolExecutor(2) as pool:
        results = zip(jobs, pool.map(survivors, jobs), strict=True)
        for (name, exercise), (count, kept, reports) in results:
            reasons = harmless.get(name, {}).get(exercise, {})
            print(f"{name} {exercise}: {len(kept)} of {count} mutants keep full marks")
            for line in kept:
                print(f"    {line}  # {reasons.get(line, 'NOT EXPLAINED')}")
            for line in reasons.keys() - set(kept):
                print(f"    {line}  # LISTED, BUT NO SURVIVOR")
            for report in reports:
                print(f"    UNTRUE, when it is run again:\n{report}")
            faults += len(reasons.keys() ^ set(kept)) + len(reports)
            sys.stdout.flush()
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
