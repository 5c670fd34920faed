"""A file's student is read from its download, or the instructor is asked. It is never guessed."""

import json

import pytest

from pegboard.course.cells import grade_id
from pegboard.course.notebooks import solutions
from pegboard.grading.prepare import todays_template
from pegboard.support.errors import PegboardError
from pegboard.uploads.collect import store_uploads, take_in
from pegboard.uploads.entries import folder_entries
from pegboard.uploads.lms_names import Owner
from pegboard.uploads.submissions import load
from tests.helpers import solved, source
from tests.uploads.zips import NAME, worth, write_zip, zipped

OTHER_ASSIGNMENT = json.dumps(solved("rock_paper_scissors")).encode()
WRONG = json.dumps(solved(NAME, black_pins="def black_pins(guess, code):\n    return 9")).encode()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def loaded(course, *paths, warn=print):
    template = todays_template(course, course.assignment(NAME))
    students = take_in(course, NAME, paths, warn)
    return {student: load(course, template, student) for student in students}


def from_zip(course, files, **options):
    return loaded(course, write_zip(course.root.parent / "class.zip", files), **options)


def is_complete(submission):
    """Tell whether every answer is the reference solution."""
    answers = {grade_id(cell): cell["source"] for cell in submission.notebook["cells"]}
    return all(
        answers[name].strip() == text.strip() for name, text in solutions(source(NAME)).items()
    )


def attention(submission):
    return [str(note) for note in submission.notes if note.needs_person]


@pytest.mark.parametrize(
    ("filename", "other_student"),
    [
        ("blueteam_4101_880020_2_mastermind.ipynb", None),
        ("group_4101_880020_2_mastermind.ipynb", None),
        ("project1_4101_880011_x.ipynb", None),
        ("mastermind_4101_880011_x.ipynb", None),
        ("project_1_4101_880011_x.ipynb", None),
        ("group_1_4101_880011_x.ipynb", "1"),
        ("dated_4101_880011_20261003_x.ipynb", "880011"),
    ],
)
def test_a_canvas_name_alone_is_listed_if_it_has_two_readings(course, filename, other_student):
    submissions = from_zip(course, {filename: worth(10)})
    assert list(submissions) == ["4101"]
    doubts = attention(submissions["4101"])
    assert len(doubts) == bool(other_student)
    assert all(f"can also mean the user {other_student}." in doubt for doubt in doubts)


def test_the_rest_of_a_canvas_download_settles_the_reading(course):
    names = ["plain_7_880010_x", "room_101_4101_880011_x", "early_12_880012_20231234_x"]
    submissions = from_zip(course, {f"{name}.ipynb": worth(10) for name in names})
    assert set(submissions) == {"7", "4101", "12"}
    assert not any(map(attention, submissions.values()))


def test_a_label_before_student_numbers_is_no_canvas_group(course):
    names = ["hw1_2026_20231234_x", "hw1_2026_20231235_x"]
    assert list(from_zip(course, {f"{name}.ipynb": worth(10) for name in names})) == names


@pytest.mark.parametrize(
    "filename",
    [
        "Copy of mastermind.ipynb",
        "Copia de mastermind.ipynb",
        "Kopie von mastermind.ipynb",
        "mastermind.ipynb のコピー",
        "mastermindのコピー.ipynb",
        "“mastermind.ipynb”的副本",
    ],
)
@pytest.mark.parametrize("in_a_zip", [False, True])
def test_a_name_that_mentions_the_assignment_never_replaces(course, tmp_path, filename, in_a_zip):
    def hand_in(content):
        if in_a_zip:
            return from_zip(course, {f"mastermind/{filename}": content})
        return loaded(course, write(tmp_path / "downloads", {filename: content}) / filename)

    hand_in(worth(100))
    with pytest.raises(PegboardError, match="--student ID"):
        hand_in(worth(10))
    (first,) = hand_in(worth(100)).values()
    assert is_complete(first)


@pytest.mark.parametrize("filename", ["Sin título.ipynb", "Tarea - mastermind.ipynb", "juego.py"])
def test_a_bare_file_never_replaces_one_from_elsewhere(course, tmp_path, filename):
    take_in(course, NAME, [write(tmp_path / "first", {filename: worth(10)}) / filename], print)
    second = write(tmp_path / "second", {filename: worth(20)}) / filename
    with pytest.raises(PegboardError, match="--student ID"):
        take_in(course, NAME, [second], print)
    assert take_in(course, NAME, [second], print, "second") == ["second"]


def test_one_student_s_zip_is_a_bare_file_too(course, tmp_path):
    for folder, score in {"first": 10, "second": 20}.items():
        write(tmp_path / folder, {"Archiv.zip": zipped({"mastermind.ipynb": worth(score)})})
    assert take_in(course, NAME, [tmp_path / "first/Archiv.zip"], print) == ["Archiv"]
    with pytest.raises(PegboardError, match="--student ID"):
        take_in(course, NAME, [tmp_path / "second/Archiv.zip"], print)


def teams_files(title):
    return {
        f"Submitted files/Tried Often/{title}/Version 2/mastermind.ipynb": WRONG,
        f"Submitted files/Tried Often/{title}/Version 10/renamed.ipynb": worth(100),
        "Submitted files/Tried Often/Week 1/Version 11/a.ipynb": OTHER_ASSIGNMENT,
        f"Submitted files/Tried Once/{title}/mastermind.ipynb": worth(10),
        "Submitted files/Stopped Early/Week 1/Version 1/a.ipynb": OTHER_ASSIGNMENT,
        f"Working files/Never Handed In/{title}/mastermind.ipynb": worth(100),
    }


@pytest.mark.parametrize("title", ["Mastermind", "Week 3"])
@pytest.mark.parametrize("given", ["zip", "Student Work", "Student Work/Submitted files"])
def test_teams_has_one_student_for_each_name(course, tmp_path, title, given):
    write(tmp_path / "Student Work", teams_files(title))
    write_zip(tmp_path / "teams.zip", teams_files(title))
    warnings = []
    path = tmp_path / ("teams.zip" if given == "zip" else given)
    submissions = loaded(course, path, warn=warnings.append)
    assert list(submissions) == ["Tried Often", "Tried Once"]
    assert "the latest, renamed.ipynb, counts" in submissions["Tried Often"].notes[0].text
    assert not any(map(attention, submissions.values()))
    assert f"Left out, as not handed in for {title}: Week 1" in warnings[0]


def test_two_titles_in_teams_with_this_work_are_refused(course):
    files = teams_files("Week 3") | {"Submitted files/Tried Once/Retake/a.ipynb": worth(20)}
    with pytest.raises(PegboardError, match=r"Several .* Retake, Week 3"):
        from_zip(course, files)


def test_google_classroom_has_one_student_for_each_name(course):
    files = {
        "Two Files - mastermind.ipynb": worth(10),
        "Two Files - mastermind(1).ipynb": worth(100),
        "Same Name - mastermind.ipynb": WRONG,
        "Same Name - mastermind(1).ipynb": worth(100),
        "One File - Copy of mastermind.ipynb": worth(10),
    }
    submissions = from_zip(course, files)
    assert list(submissions) == ["One File", "Same Name", "Two Files"]
    assert is_complete(submissions["Two Files"])
    assert [student for student in submissions if attention(submissions[student])] == ["Same Name"]


@pytest.mark.parametrize("prefix", ["mastermind-", "week-3-submissions/week-3-"])
def test_github_classroom_has_one_student_for_each_repository(course, prefix):
    files = {
        f"{prefix}with-others/mastermind.ipynb": worth(100),
        f"{prefix}with-others/tour.ipynb": OTHER_ASSIGNMENT,
        f"{prefix}with-others/ideas.ipynb": worth(10),
        f"{prefix}with-others/old/mastermind.ipynb": worth(20),
        f"{prefix}plain/mastermind.ipynb": worth(10),
    }
    submissions = from_zip(course, files)
    assert list(submissions) == ["plain", "with-others"]
    assert is_complete(submissions["with-others"])
    assert not attention(submissions["with-others"])


def test_repositories_that_hold_other_assignments_are_not_the_wrong_download(course):
    notebooks = {"earlier.ipynb": OTHER_ASSIGNMENT, "mastermind.ipynb": worth(10)}
    files = {f"mastermind-s{n}/{name}": notebooks[name] for n in range(8) for name in notebooks}
    download = write_zip(course.root.parent / "class.zip", files)
    assert len(take_in(course, NAME, [download], print)) == 8


def test_an_instructor_s_folder_is_no_repository(course):
    files = {f"mastermind-late/{name}.ipynb": worth(10) for name in ("one", "two", "mastermind")}
    assert list(from_zip(course, files)) == ["mastermind", "one", "two"]


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("mastermind-stored/mastermind.ipynb", "mastermind-stored"),
        ("Stored Name - mastermind.ipynb", "Stored Name - mastermind"),
    ],
)
def test_an_id_that_is_the_whole_name_is_kept(course, path, student):
    write(course.student_folder("submitted", student, NAME), {f"{NAME}.ipynb": worth(10)})
    assert list(from_zip(course, {path: worth(100)})) == [student]


@pytest.mark.parametrize("draft", ["a_draft.ipynb", "old/mastermind.ipynb", "z (1).ipynb"])
@pytest.mark.parametrize("order", [1, -1])
def test_of_files_that_are_as_new_the_one_that_answers_most_counts(course, tmp_path, draft, order):
    files = [(draft, worth(10)), ("mastermind.ipynb", worth(100))]
    entries = folder_entries(write(tmp_path / "submission", dict(files[::order])))
    store_uploads(course, NAME, {"student": [(Owner("student"), entry, "") for entry in entries]})
    submission = loaded(course)["student"]
    assert is_complete(submission)
    assert [str(note) for note in submission.notes] == [
        "There were 2 uploads; the one that answers most, mastermind.ipynb, counts."
        f" Not graded: {draft}."
    ]


def test_a_note_tells_two_uploads_of_one_name_apart(course):
    from_zip(course, {"again/mastermind.ipynb": worth(10)})
    (note,) = from_zip(course, {"again/mastermind.ipynb": worth(20)})["again"].notes
    assert note.text.endswith("counts. Not graded: another version of mastermind.ipynb.")


@pytest.mark.parametrize(
    "content",
    ["{}", "[InternetShortcut]\nURL={}\n", '<meta http-equiv="Refresh" content="0; url={}">'],
)
def test_the_note_on_a_link_has_its_address(course, content):
    address = "https://colab.example.invalid/drive/1aB?usp=sharing"
    submissions = from_zip(course, {"link.html": content.format(address).encode()})
    assert f"is only a link to {address} and not" in submissions["link"].unreadable.text


@pytest.mark.parametrize(
    ("filename", "time", "is_unread"),
    [
        ("t_101_attempt_2026-10-03-09-00-07_a.ipynb", "2026-10-03 09:00:07", False),
        ("101-7 - User - Oct 3, 2026 915 PM - a.ipynb", "2026-10-03 21:15:00", False),
        ("101-7 - User - 2026-10-03 2115 - a.ipynb", "2026-10-03 21:15:00", False),
        ("101-7 - User - 3 octobre 2026 2115 - a.ipynb", "", True),
        ("101-7 - User - 03-10-2026 2115 - a.ipynb", "", True),
        ("user_101_20261003090007_a.ipynb", "", False),
    ],
)
def test_the_time_of_the_graded_attempt(course, filename, time, is_unread):
    submission = from_zip(course, {filename: worth(10)})["101"]
    assert (submission.attempt_time, submission.time_is_unread) == (time, is_unread)
