"""For any mix of names and layouts, no work is lost without a word, and no two students merge."""

import json
import random
import re
import shutil

import pytest

from pegboard.course.cells import new_cell, new_notebook
from pegboard.grading.prepare import todays_template
from pegboard.uploads.collect import take_in
from pegboard.uploads.submissions import load
from tests.helpers import one_is_quick
from tests.uploads.zips import NAME, write_zip, zipped

PEOPLE = ["case", "Case", "CASE", "s_1", "s_2", "group_1", "a b", "a-b", "café", "名字", "con", "7"]
FILES = ["mastermind", "mastermind (1)", "hw2", "hw2_backup", "my try", "1_2_3", "a - b", ""]
ENDINGS = [".ipynb", ".ipynb", ".IPYNB", ".ipynb.txt", "", ".py", ".zip"]
LAYOUTS = {
    "canvas": "{lower}_{id}_{number}_{file}",
    "moodle": "{name}_{id}_assignsubmission_file/{file}",
    "moodle, one name": ". {name}_{id}_assignsubmission_file_/{file}",
    "moodle, flat": "{name}_{id}_assignsubmission_file_{file}",
    "blackboard": "lab_2_{name}_attempt_2026-10-0{day}-09-00-00_{file}",
    "brightspace": "{id}-77 - {name} - Oct {day}, 2026 915 PM - {file}",
    "brightspace, folders": "{id}-77 - {name} - Oct {day}, 2026 915 PM/{file}",
    "folders": "{name}/{file}",
    "nbgrader": "{name}/mastermind/{file}",
    "sections": "section {section}/{name}/{file}",
    "flat": "{name}{ending}",
}


def work(tag, ending):
    code = f"def black_pins(guess, code):\n    return '{tag}'"
    notebook = json.dumps(new_notebook([new_cell("code", code, "pasted")])).encode()
    return {".py": code.encode(), ".zip": zipped({f"{tag}.ipynb": notebook})}.get(ending, notebook)


def download(chance):
    """Return the files of a class, and for each file's tag its person and its name."""
    layouts = chance.sample(list(LAYOUTS.values()), chance.choice([1, 1, 2, 3]))
    top, files, tags = chance.choice(["", "all/"]), {}, {}
    for person, name in enumerate(chance.sample(PEOPLE, chance.randint(2, 6))):
        layout = chance.choice(layouts)
        for _ in range(chance.choice([1, 1, 2, 3])):
            tag, ending = f"tag{len(tags)}x", chance.choice(ENDINGS)
            path = top + layout.format(
                name=name,
                lower=name.lower(),
                id=100 + person,
                number=9000 + len(tags),
                day=chance.randint(1, 3),
                section=person % 2,
                file=chance.choice(FILES) + ending or "work",
                ending=ending,
            )
            if path not in files:
                files[path], tags[tag] = work(tag, ending), (person, path.rpartition("/")[2])
    return files, tags


@pytest.mark.parametrize("seed", one_is_quick(0, 1, 2))
def test_all_work_is_graded_or_named_and_no_two_students_merge(course, tmp_path, seed):
    template, chance = todays_template(course, course.assignment(NAME)), random.Random(seed)
    for _ in range(40):
        shutil.rmtree(course.folder("submitted"), ignore_errors=True)
        files, tags = download(chance)
        output, graded = [], {}
        students = take_in(course, NAME, [write_zip(tmp_path / "all.zip", files)], output.append)
        assert len({each.casefold() for each in students}) == len(students)
        for student in students:
            submission = load(course, template, student)
            output += map(str, [*submission.notes, submission.unreadable or ""])
            graded[student] = re.findall(r"tag\d+x", json.dumps(submission.notebook))
            stored = course.student_folder("submitted", student, NAME).glob(".pegboard/*")
            held = {tag for path in stored for tag in re.findall(rb"tag\d+x", path.read_bytes())}
            assert len({tags[tag.decode()][0] for tag in held}) == 1, (student, list(files))
        counted, said = {tag for each in graded.values() for tag in each}, "\n".join(output)
        for tag, (_, filename) in tags.items():
            own_name = re.sub(r".*[_ ](?=\w+\.py$)", "", filename)  # as a module goes by
            assert tag in counted or tag in said or own_name in said, (filename, list(files))
        # Each person has a mark of their own.
        assert {tags[tag][0] for tag in counted} == {person for person, _ in tags.values()}, list(
            files
        )
