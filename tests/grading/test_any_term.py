"""Whatever an instructor does, in any order, every page and export gives the same, right mark."""

import csv
import json
import random
import re
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest

from pegboard.cli.commands import app
from pegboard.course.folder import Course
from pegboard.course.notebooks import save
from pegboard.support.errors import PegboardError
from tests.grading.test_solution_first import upgraded
from tests.grading.test_stale_marks import (
    CELL,
    NAME,
    configure,
    mark_by_hand,
    rows_in,
    set_due_date,
    set_points,
    stamp,
)
from tests.helpers import cell, cell_scores, feedback, pegboard, query, solved, submit, text_of

pytestmark = pytest.mark.slow
STUDENTS = ["1", "2", "3"]
ANSWERS = ({}, {"validate_choice": ""}, {"determine_winner": "def determine_winner(a, b): 1"})
MANUAL_MARKS = (
    "SELECT sa.student_id, c.name, g.manual_score FROM grade g"
    " JOIN base_cell c ON c.id = g.cell_id JOIN submitted_notebook sn ON sn.id = g.notebook_id"
    " JOIN submitted_assignment sa ON sa.id = sn.assignment_id WHERE manual_score IS NOT NULL"
)


class Term:
    """A course to which things happen, and all that a fresh grading of it would need."""

    def __init__(self, course, chance, capsys):
        self.course, self.chance, self.capsys = course, chance, capsys
        self.due, self.pair, self.adjustments = None, [], {}
        self.hidden_file = course.root / f"games/{NAME}/hidden.py"
        self.sound_tests = self.hidden_file.read_text("utf-8")
        self.said = ""  # all that the commands have printed
        configure(course, "c.LateSubmissionPlugin.penalty_method = 'zero'")

    def run(self, *arguments, course=None):
        """Run a command in this process, to keep it quick. Return its output, or its refusal."""
        try:
            with chdir((course or self.course).root):
                app([*map(str, arguments)], standalone_mode=False)
        except PegboardError as error:
            return error
        finally:
            printed = self.capsys.readouterr()
            self.said += "" if course else printed.out + printed.err
        return printed.out

    def upload(self):
        student, answers = self.chance.choice(STUDENTS), self.chance.choice(ANSWERS)
        notebook = {} if self.chance.random() < 0.1 else solved(NAME, **answers)
        if self.chance.random() < 0.4:
            self.run("grade", NAME, save(notebook, self.course.root.parent / f"{student}.ipynb"))
        else:  # as `nbgrader collect` does it
            submit(self.course, NAME, {student: notebook})
            stamp(self.course, student, f"2026-03-0{self.chance.randint(1, 4)} 09:00:00 UTC")

    def change_points(self):
        set_points(self.course, self.chance.choice([6, 12, 20]))

    def mark_in_the_formgrader(self):
        for (student,) in query(self.course, "SELECT student_id FROM submitted_assignment")[-1:]:
            mark_by_hand(self.course, student, self.chance.choice([0, 4, 11]))

    def mark_on_a_sheet(self):
        folder = self.course.root / "reports/marking"
        shutil.rmtree(folder, ignore_errors=True)
        self.run("marking", NAME)
        for sheet in folder.glob("*.csv"):
            student = sheet.read_text().split("\n")[1].split(",")[0]
            points = self.chance.choice([0, 12, 25])
            sheet.write_text(f"student,row,points,comment\n{student},play_game,{points},Seen.")
            self.run("marking", NAME, "--load", sheet)

    def adjust(self):
        """Adjust the score of everyone, and of one student who has a readable upload."""
        marks = self.marks()
        graded = [] if isinstance(marks, str) else [row for row in marks if row["score"]]
        for student in ["*", self.chance.choice(graded)["student"]] if graded else ():
            self.adjustments[student] = self.chance.choice([-90, -2.5, 3])
            self.load_adjustments({student: self.adjustments[student]})

    def load_adjustments(self, adjustments, course=None):
        sheet = self.course.root.parent / "adjustments.csv"
        lines = [f"{student},adjustment,{points}," for student, points in adjustments.items()]
        sheet.write_text("\n".join(["student,row,points,comment", *lines]))
        assert "Loaded" in self.run("marking", NAME, "--load", sheet, course=course)

    def move_due_date(self):
        self.due = f"2026-03-0{self.chance.randint(1, 3)} 12:00:00 UTC"
        set_due_date(self.course, self.due)

    def form_a_pair(self):
        pair = self.chance.sample(STUDENTS, 2)
        if not isinstance(self.grade_with(pair), PegboardError):
            self.pair = pair

    def grade_with(self, pair, course=None):
        path = self.course.root.parent / "pairs.csv"
        path.write_text("group,student\n" + "".join(f"pair,{member}\n" for member in pair))
        return self.run("grade", NAME, "--groups", path, course=course)

    def delete_a_folder(self):
        step = self.chance.choice(["autograded", "autograded", "feedback", "submitted"])
        shutil.rmtree(self.course.folder(step) / self.chance.choice(["", "1", "2"]), True)

    def break_a_test(self):
        """Half edit a hidden file, try every command, and undo the edit."""
        before = cell_scores(self.course), query(self.course, MANUAL_MARKS)
        self.hidden_file.write_text(f"{self.sound_tests}\ndef half_edited(", "utf-8")
        for command in (["export", NAME, "--to", "csv"], ["report", NAME], ["grade", NAME]):
            assert isinstance(self.run(*command), PegboardError) or not self.has_uploads()
        assert (cell_scores(self.course), query(self.course, MANUAL_MARKS)) == before
        self.hidden_file.write_text(self.sound_tests, "utf-8")

    def upgrade(self):
        """Export with another Pegboard, which fails if it grades anybody."""
        before = self.marks()
        if not isinstance(before, str):
            environment = upgraded(Path(tempfile.mkdtemp(dir=self.course.root.parent)))
            scores = cell_scores(self.course)
            pegboard(self.course, "export", NAME, "--to", "csv", env=environment)
            assert cell_scores(self.course) == scores

    def has_uploads(self):
        return bool([*self.course.folder("submitted").glob("*/*")])

    def marks(self, course=None):
        """Return what an export has of each submission, or why it was refused."""
        done = self.run("export", NAME, "--to", "csv", course=course)
        if isinstance(done, PegboardError):
            return str(done)
        rows = rows_in(course or self.course).values()
        return [
            {**row, "name": "", "notes": ""} for row in rows if row["status"] != "no submission"
        ]

    def fresh_marks(self, blank, folder):
        fresh = Course.open(shutil.copytree(blank.root, folder))
        for name in ("source", "submitted"):
            shutil.copytree(self.course.root / name, folder / name, dirs_exist_ok=True)
        shutil.copy(self.course.root / "nbgrader_config.py", folder)
        set_due_date(fresh, self.due)
        if isinstance(self.grade_with(self.pair, fresh), PegboardError):  # neither has an upload
            self.run("grade", NAME, course=fresh)
        graded = {student for student, _ in cell_scores(fresh)}
        for student, name, score in query(self.course, MANUAL_MARKS):
            if student in graded:
                mark_by_hand(fresh, student, score, name)
        with_a_score = {"*", *(row["student"] for row in self.marks(fresh) if row["score"])}
        if students := self.adjustments.keys() & with_a_score:
            self.load_adjustments(
                {student: self.adjustments[student] for student in students}, fresh
            )
        return self.marks(fresh)

    def scores_everywhere(self):
        """Return, for each place that shows scores, those of the students who have one."""
        root = self.course.root
        self.run("report", NAME)
        self.run("report")
        page = (root / f"reports/{NAME}.html").read_text("utf-8").partition('id="students"')[2]
        term = (root / "reports/term-report.html").read_text("utf-8").partition('id="everyone"')[2]
        results = json.loads(self.run("grade", NAME, "--json"))
        shown = {
            "json": [(each["student"], each["score"]) for each in results],
            "table": re.findall(r"(?m)^ *(\d) +([\d.]+) / ", self.run("grade", NAME)),
            "class report": re.findall(r"(?m)^ *(\d)\n *([\d.]+)$", text_of(page)),
            "canvas": self.lms_marks(
                "canvas", "Student,ID,Section,{} (1)\nPoints Possible,,,{}", "s,{},,"
            ),
            "moodle": self.lms_marks(
                "moodle", "Identifier,Full name,Grade,Maximum Grade", "Participant {},s,,{}"
            ),
            "blackboard": self.lms_marks(
                "blackboard", "Last Name,First Name,Username,{} [Total Pts: {} Score] |1", "s,s,{},"
            ),
        }
        marked = [each["student"] for each in results if each["score"] is not None]
        for suffix, pattern in {"html": r'"score">([\d.]+)', "ipynb": r": ([\d.]+) of"}.items():
            pages = {student: feedback(self.course, student, NAME, suffix) for student in marked}
            shown[suffix] = [(student, re.search(pattern, pages[student])[1]) for student in pages]
        scores = {
            place: {student: float(score) for student, score in pairs if score is not None}
            for place, pairs in shown.items()
        }
        top = self.course.assignment(NAME).max_score
        percents = dict(re.findall(r"<td>(\d)</td><td[^>]*><a[^>]*>(\d+)<", term))
        assert percents == {
            key: str(round(100 * each / top)) for key, each in scores["json"].items()
        }
        return scores

    def lms_marks(self, lms, header, row):
        top = f"{self.course.assignment(NAME).max_score:g}"
        template = self.course.root.parent / "template.csv"
        template.write_text(
            "\n".join([header.format(NAME, top), *(row.format(s, top) for s in STUDENTS)])
        )
        assert "Wrote" in self.run("export", NAME, "--to", lms, "--template", template)
        with (self.course.root / f"{NAME}-{lms}.csv").open() as file:
            rows = [row for row in [*csv.reader(file)][1:] if row[0] != "Points Possible"]
        student, mark = {"canvas": (1, 3), "moodle": (0, 2), "blackboard": (2, 3)}[lms]
        return [(row[student][-1], row[mark]) for row in rows]


@pytest.mark.parametrize("seed", range(12))
def test_after_each_step_all_agree_and_each_change_has_a_cause(
    course, registered_course, tmp_path, capsys, seed
):
    term, last_scores, compared = Term(course, random.Random(seed), capsys), {}, 0
    steps = [term.upload, term.upload, term.change_points, term.move_due_date, term.form_a_pair]
    steps += [term.mark_in_the_formgrader, term.mark_on_a_sheet, term.delete_a_folder]
    steps += [term.break_a_test, term.upgrade, term.adjust]
    term.chance.shuffle(steps)
    for number, step in enumerate([term.upload, term.upload, *steps]):
        step()
        marks = term.marks()
        if isinstance(marks, str):
            assert_is_rightly_refused(term, marks)
            continue
        scores = {row["student"]: float(row["score"]) for row in marks if row["score"]}
        top = course.assignment(NAME).max_score  # Moodle takes no more, and the export says so
        capped = {student: min(score, top) for student, score in scores.items()}
        for place, shown in term.scores_everywhere().items():
            assert shown == (capped if place == "moodle" else scores), (place, step.__name__)
        for student in scores.keys() & last_scores.keys():
            if scores[student] != last_scores[student]:
                change = re.findall(rf"{student}: was \S+, now (\S+), because of (.*)", term.said)
                assert change[-1][0] == f"{scores[student]:g}"
                assert change[-1][1] != "a new grading."
        if number % 3 == 2:
            assert marks == term.fresh_marks(registered_course, tmp_path / f"fresh-{number}")
        last_scores, compared = scores, compared + 1
    assert compared


def assert_is_rightly_refused(term, refusal):
    if "now worth only" in refusal:
        worth = cell(term.course.assignment(NAME).notebook, CELL)["metadata"]["nbgrader"]["points"]
        assert max(row[2] for row in query(term.course, MANUAL_MARKS) if row[1] == CELL) > worth
    elif gone := re.search(r"The upload is gone.*restored (\S+),", refusal):
        assert not (term.course.root / gone[1]).exists()
    else:
        assert "Nothing has been graded" in refusal
        assert not term.has_uploads()
