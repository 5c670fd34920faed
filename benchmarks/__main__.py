"""Grades one seeded class with both engines, and prints the ratio. Run `python -m benchmarks`."""

import sys
import tempfile
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from benchmarks.bench import Bench
from benchmarks.own_code import own_code_share
from benchmarks.sample_class import make_class
from pegboard.support.workers import usable_cores

_HELPERS = 1500  # ten times as many come near the limit on an upload's code


def compare(bench: Bench, size: int, sample: int, runs: int) -> None:
    print(f"{bench.name}: {size} submissions on {usable_cores()} cores", flush=True)
    ratios = []
    for _ in range(runs):
        first, sampled = bench.nbgrader(1), bench.nbgrader(sample)
        theirs = first + (sampled - first) / (sample - 1) * (size - 1)  # its start-up counts once
        ours = bench.pegboard(size)
        if not bench.same_grades():
            sys.exit("The two engines gave different scores.")
        ratios.append(theirs / ours.seconds)
        both = f"nbgrader {theirs:.0f} s, pegboard {ours.seconds:.1f} s in {ours.megabytes:.0f} MB"
        print(f"  {both}: {ratios[-1]:.1f} times faster", flush=True)
    print(f"  median: {median(ratios):.1f} times faster")
    notebooks = (notebook for _, notebook in islice(make_class(bench.name, size), 20))
    print(f"  students' own code: {own_code_share(bench.template, notebooks):.0%} of the checks")


def scale(bench: Bench, size: int, reports: bool) -> None:
    print(f"{bench.name}, ten times as much", flush=True)
    small, large = bench.pegboard(size), bench.pegboard(10 * size)
    ratio = f"{large.seconds / small.seconds:.1f} times as long as {size}"
    print(f"  {10 * size} students: {large.seconds:.1f} s, {ratio}, in {large.megabytes:.0f} MB")
    commands = ["report", bench.name], ["report"], ["marking", bench.name, "--split", "6"]
    for command in commands if reports else ():
        took = bench.after_grading(*command)
        print(f"    {' '.join(command)}: {took.seconds:.1f} s in {took.megabytes:.0f} MB")
    short, long = bench.with_helpers(_HELPERS), bench.with_helpers(10 * _HELPERS)
    ratio = f"{long / short:.1f} times as long as {_HELPERS}"
    print(f"  {10 * _HELPERS} helpers in one answer: {long:.1f} s, {ratio}")
    print(f"  every function endless: {bench.endless():.1f} s", flush=True)


def quiz(bench: Bench, size: int, is_graded: bool) -> None:
    if not is_graded:
        bench.pegboard(size)
    for run in ("the first time", "again"):
        took = bench.after_grading("quiz", bench.name)
        print(f"{bench.name}: a quiz for {size}, {run}: {took.seconds:.1f} s", flush=True)


def main(
    assignments: Annotated[list[str] | None, typer.Argument(help="Default: mastermind.")] = None,
    size: Annotated[int, typer.Option(min=2, help="Submissions in the class.")] = 300,
    sample: Annotated[int, typer.Option(min=2, help="How many nbgrader is timed on.")] = 15,
    runs: Annotated[int, typer.Option(min=0, help="How often the engines are compared.")] = 3,
    scaled: Annotated[bool, typer.Option("--scale", help="Also try ten times as much.")] = False,
    reports: Annotated[bool, typer.Option("--reports", help="With --scale: time these.")] = False,
    quizzed: Annotated[bool, typer.Option("--quiz", help="Also time the paper quiz.")] = False,
) -> None:
    for name in assignments or ["mastermind"]:
        with tempfile.TemporaryDirectory(prefix="pegboard-benchmark-") as folder:
            bench = Bench(Path(folder), name)
            if runs:
                compare(bench, size, min(sample, size), runs)
            if quizzed:
                quiz(bench, size, is_graded=runs > 0)
            if scaled:
                scale(bench, size, reports)


if __name__ == "__main__":
    typer.run(main)
