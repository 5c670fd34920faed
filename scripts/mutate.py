"""Changes each reference solution in small ways, and reports how each changed version is marked.

It fails if a harmful one keeps full marks, if one keeps less than half, if too few are pointed to a
line, or if the feedback says of one what is not true. Run `python -m scripts.mutate [ASSIGNMENT]`.
"""

import difflib
import sys
import tomllib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import libcst
import libcst.matchers
from mutmut.mutation.mutators import mutation_operators

from pegboard.course.notebooks import solutions
from tests.helpers import ASSIGNMENTS, ROOT, source
from tests.marking.grader import grader
from tests.marking.rerun import untrue

HARMLESS = ROOT / "tests/marking/harmless_mutants.toml"
RUBRIC = "mastermind_codebreaker"  # its rows look at several functions at once
LEAST_POINTED = 0.9  # of the mutants that lose marks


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


class Findings(NamedTuple):
    """How the mutants of one solution were marked. Each list has the changed line of some."""

    total: int
    kept: list[str]  # they lose nothing
    below_half: list[str]
    not_pointed: list[str]  # they lose marks, and get no line
    untrue: list[str]  # parts of their feedback


def mutants_of(name: str, exercise: str) -> list[str]:
    code = solutions(source(name))[exercise]
    return [mutant for mutant in dict.fromkeys(mutants(code)) if mutant != code]


def findings_for(job: tuple[str, str]) -> Findings:
    name, exercise = job
    code, every = solutions(source(name))[exercise], mutants_of(name, exercise)
    findings = Findings(len(every), [], [], [], [])
    with grader(name) as grade:
        only = None if name == RUBRIC else exercise
        if not every or grade({exercise: code}, only).losses:
            raise RuntimeError(f"The solution of {exercise} has no mutants, or loses marks.")
        for mutant in every:
            marks, line = grade({exercise: mutant}, only), changed_line(code, mutant)
            findings.untrue.extend(untrue(name, {exercise: mutant}, marks.text)[1])
            if not marks.losses:
                findings.kept.append(line)
                continue
            if not marks.lines:
                findings.not_pointed.append(line)
            if only and marks.losses[exercise] < source(name).max_scores[exercise] / 2:
                findings.below_half.append(line)
    return findings


def report(findings: Findings, reasons: dict[str, str]) -> int:
    """Print what is notable, and return the number of faults. `reasons` explain the harmless."""
    for line in findings.kept:
        print(f"    {line}  # {reasons.get(line, 'NOT EXPLAINED')}")
    for line in reasons.keys() - set(findings.kept):
        print(f"    {line}  # LISTED, BUT NO SURVIVOR")
    for line in findings.below_half:
        print(f"    {line}  # KEEPS LESS THAN HALF")
    for line in findings.not_pointed:
        print(f"    {line}  # is pointed to no line")
    for text in findings.untrue:
        print(f"    UNTRUE, when it is run again:\n{text}")
    sys.stdout.flush()
    unexplained = reasons.keys() ^ set(findings.kept)
    return len(unexplained) + len(findings.below_half) + len(findings.untrue)


def main(names: list[str]) -> int:
    harmless = tomllib.loads(HARMLESS.read_text("utf-8"))
    jobs = []
    for name in names or ASSIGNMENTS:
        jobs += [(name, exercise) for exercise in solutions(source(name))]
    faults = losing = pointed = 0
    with ProcessPoolExecutor(2) as pool:
        for (name, exercise), findings in zip(jobs, pool.map(findings_for, jobs), strict=True):
            kept = len(findings.kept)
            print(f"{name} {exercise}: {kept} of {findings.total} mutants keep full marks")
            faults += report(findings, harmless.get(name, {}).get(exercise, {}))
            losing += findings.total - kept
            pointed += findings.total - kept - len(findings.not_pointed)
    print(f"{pointed} of the {losing} mutants that lose marks are pointed to a line.")
    return 1 if faults or pointed < LEAST_POINTED * losing else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
