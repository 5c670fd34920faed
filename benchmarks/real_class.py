"""Grades a real class's programs, and compares each verdict with the data set's own label.

Run `python -m benchmarks.real_class FOLDER`, where FOLDER is the unpacked `data/` of the repository
githubhuyang/refactory (Hu, Ahmed, Mechtaev, Leong and Roychoudhury, ASE 2019; LGPL-3.0). Only
questions 1 and 4 are opened. Each becomes an assignment, from its solution and its tests alone.
"""

import ast
import tempfile
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from benchmarks.measure import measured
from pegboard.course.cells import Cell
from pegboard.course.notebooks import save
from pegboard.demo.sample import fresh_course
from pegboard.gradebook.results import Result, read_results
from tests.own_assignment import SET_UP, add_assignment, answer, graded

BANNED = {1: (), 4: ("sort", "sorted")}  # for each question, what its course forbade
LABELS = ("correct", "wrong")  # the data set's folders. Its `fail/` has no label


class Program(NamedTuple):
    """One student's program, and how it was graded."""

    name: str  # of its file, such as wrong_4_001
    source: str
    function: str  # the one that the question asks for, and the id of its exercise
    is_labelled_right: bool
    result: Result

    @property
    def has_full_marks(self) -> bool:
        return self.result.score == self.result.max_score

    @property
    def is_pointed_to_a_line(self) -> bool:
        return bool(self.result.exercises[self.function].faulty_lines)

    @property
    def message(self) -> str:
        """What the student is told."""
        return self.result.exercises[self.function].message


def cells_of(question: Path, banned: tuple[str, ...]) -> tuple[str, list[Cell]]:
    """Return a question's function, and an assignment with one hidden test over its own inputs."""
    inputs = []
    for path in sorted(question.glob("ans/input_*.txt")):
        call = ast.parse(path.read_text("utf-8").strip(), mode="eval").body
        assert isinstance(call, ast.Call)
        function = ast.unparse(call.func)
        inputs.append(tuple(ast.literal_eval(argument) for argument in call.args))
    cases = f"pegboard.like_solution({inputs!r})"
    if banned:
        cases += f", pegboard.avoids{banned!r}"
    test = f"pegboard.mark({function!r}, {{'is right': [{cases}]}}, out_of=10)"
    solution = (question / "code/reference/reference.py").read_text("utf-8")
    cells = [SET_UP, answer(function, solution), graded(f"{function}_hidden", 10, hidden=test)]
    return function, cells


def grade_question(data: Path, number: int) -> list[Program]:
    """Check the question's assignment, grade every labelled program, and return their results."""
    question, name = data / f"question_{number}", f"question_{number}"
    function, cells = cells_of(question, BANNED[number])
    paths = {path.stem: path for label in LABELS for path in question.glob(f"code/{label}/*.py")}
    sources = {student: path.read_text("utf-8") for student, path in paths.items()}
    with tempfile.TemporaryDirectory() as folder:
        course = fresh_course(Path(folder, "course"))
        upload_with = add_assignment(course, name, cells)
        measured(course.root, "pegboard", "check", name)
        for student, source in sources.items():
            submitted = course.student_folder("submitted", student, name)
            save(upload_with(**{function: source}), submitted / f"{name}.ipynb")
        measured(course.root, "pegboard", "grade", name)
        results = read_results(course, course.assignment(name))
    programs = []
    for result in results:
        is_right = paths[result.student].parent.name == "correct"
        programs.append(
            Program(result.student, sources[result.student], function, is_right, result)
        )
    assert len(programs) == len(paths)
    return programs


def main(
    data: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The data/ folder.")],
) -> None:
    """Print how many verdicts agree with the labels, and each one that does not."""
    for number in BANNED:
        programs = grade_question(data, number)
        right = [program for program in programs if program.is_labelled_right]
        wrong = [program for program in programs if not program.is_labelled_right]
        passed = sum(program.has_full_marks for program in right)
        failed = sum(not program.has_full_marks for program in wrong)
        print(f"Question {number}: {passed} of {len(right)} labelled right get full marks,", end="")
        print(f" and {failed} of {len(wrong)} labelled wrong lose marks.")
        losing = [program for program in wrong if not program.has_full_marks]
        pointed = sum(program.is_pointed_to_a_line for program in losing)
        print(f"  {pointed} of those {len(losing)} are pointed to a line.")
        for program in programs:
            if program.has_full_marks != program.is_labelled_right:
                print(f"  {program.name} gets {program.result.score} of 10")
                for line in [*program.message.splitlines(), *program.result.attention]:
                    print(f"      {line}")


if __name__ == "__main__":
    typer.run(main)
