"""The feedback and the class report."""

import json
import random
import re
from urllib.parse import unquote

import pytest

from benchmarks.sample_class import disguised, make_class
from pegboard.course.cells import Role, new_cell, role
from pegboard.course.notebooks import save
from pegboard.demo.sample import sample_class
from pegboard.release.leaks import secret_lines
from tests.bank import bank
from tests.helpers import (
    ASSIGNMENTS,
    cell,
    edited,
    feedback,
    formgrader,
    grade,
    nbgrader,
    one_is_quick,
    pegboard,
    query,
    released,
    report,
    solved,
    source,
    submit,
    text_of,
    with_cell,
)

NAME = "mastermind"
SCRIPT = "<script>alert(1)</script>"
EVIL = "<img src=x onerror=alert(1)>"  # as a name, which cannot hold a slash


def test_feedback_has_the_score_the_code_the_reason_and_a_counterexample(course):
    answers = sample_class()["pegs_counted_twice"]
    grade(course, NAME, {"s": with_cell(solved(NAME, **answers), "colors", "my_helper = 1")})
    page = text_of(feedback(course, "s"))
    notebook = "\n".join(
        each["source"] for each in json.loads(feedback(course, "s", suffix="ipynb"))["cells"]
    )
    for text in (page, notebook):
        assert "92 of 100" in text
        assert "12 of 20" in text
        assert answers["score_guess"].strip() in text
        assert "my_helper = 1" in text
        assert re.search(r"(?i)should return ?\(1, 0\).*returned", text)
        assert re.search("guess *[🔴🟢🔵🟣🟤🟡]", text)
        assert "already has a partner" in text


@pytest.mark.slow
def test_code_is_highlighted_and_shown_as_it_was_written(course):
    code = "def black_pins(guess, code):\n    format = [f'{guess}', b'x']  # if\n    return None"
    grade(course, "mastermind", {"s": solved("mastermind", black_pins=code)})
    page = feedback(course, "s")
    assert code in text_of(page)
    for kind, word in {"nf": "black_pins", "sa": "f", "c1": "# if", "kc": "None"}.items():
        assert f'<span class="{kind}">{word}</span>' in page


def crashing(name):
    """Each function is wrong but for the last, which is then also tried with the solutions."""
    answers = [each for each in source(name).cells if role(each) is Role.ANSWER]
    *earlier, last = (each["id"] for each in answers)
    bodies = {each: f"def {each}(*arguments):\n    return 1 / 0" for each in earlier}
    calls = "".join(f"    {each}(None)\n" for each in earlier)
    return solved(name, **bodies, **{last: f"def {last}(*arguments):\n{calls}"})


@pytest.mark.parametrize("name", one_is_quick(*ASSIGNMENTS))
def test_our_feedback_shows_no_hidden_test_and_no_solution(course, name):
    grade(course, name, {"crashes": crashing(name), "blank": released(name)})
    for student in ("crashes", "blank"):
        notebook = json.loads(feedback(course, student, name, "ipynb"))
        text = text_of(feedback(course, student, name)) + "".join(
            c["source"] for c in notebook["cells"]
        )
        assert [line for line in secret_lines(source(name)) if line in text] == []


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["pegboard", "nbgrader"])
def test_nbgraders_feedback_shows_no_test_no_solution_and_no_script(course, engine):
    first_to_fail = "assert input_color('TEAL') != 'the one case that is shown'"
    plain = f"{first_to_fail}\nassert input_color('PINK') != 'a secret'\n### END HIDDEN"
    notebook = edited(
        course.assignment(NAME).notebook,
        "input_color_hidden",
        lambda t: t.replace("### END HIDDEN", plain),
    )
    save(notebook, course.source_path(NAME))
    upload = with_cell(crashing(NAME), "colors", f"print({SCRIPT!r})")
    upload["cells"].insert(3, new_cell("markdown", SCRIPT, "mine"))
    grade(course, NAME, {"s": upload}, "--engine", engine)
    nbgrader(course, "generate_feedback", NAME, "--force")
    page = feedback(course, "s")
    assert SCRIPT not in page
    assert text_of(page).count(SCRIPT) >= 3
    assert "A test failed with ZeroDivisionError" in page
    shown = [line for line in secret_lines(course.assignment(NAME)) if line in text_of(page)]
    assert shown == [first_to_fail]


def test_a_students_script_stays_text_and_nothing_is_loaded(course):
    answer = (
        f"def black_pins(guess, code):\n    # helped by {SCRIPT}\n    raise Exception({SCRIPT!r})"
    )
    in_scratch = edited(released(NAME), "scratch", lambda _: "def one_round(code): pass")
    submit(course, NAME, {EVIL: solved(NAME, black_pins=answer), f"{EVIL} too": in_scratch})
    pegboard(course, "grade", NAME)
    for page in (feedback(course, EVIL), report(course)):
        assert EVIL in text_of(page)
        assert not re.search(r"<(script|img|link|iframe)|url\(|@import", page)
    assert SCRIPT in text_of(feedback(course, EVIL))


@pytest.mark.slow
def test_the_report_names_mistakes_and_links_to_the_formgrader(course):
    wrong = solved(NAME, **sample_class()["pegs_counted_twice"])
    grade(course, NAME, {"a": wrong, "b": wrong, "c": solved(NAME), "d": released(NAME), "e": {}})
    page = report(course)
    text = " ".join(text_of(page).split())
    assert "4 graded, 1 unreadable. Median 92." in text
    assert "score_guess 25% 11 / 20" in text
    assert re.search(r"already has a partner\. 2 studentsa, b", text)
    assert "e: e.ipynb is JSON, but not a notebook" in text
    with formgrader(course) as gradebook:
        assert (
            f"/formgrader/submissions/{gradebook.find_submission_notebook(NAME, NAME, 'a').id}/"
            in page
        )


@pytest.mark.slow
def test_the_report_lists_everyone_and_says_what_stands_out(course):
    def wrong(**names):
        found = {e: a.source for e in names for a in bank(NAME)[e] if a.name == names[e]}
        return solved(NAME, **found)

    own = {exercise: answers[2].source for exercise, answers in bank(NAME).items()}
    notebooks = {
        "blank": released(NAME),
        "colon": solved(NAME, **own | {"black_pins": "def black_pins(guess, code)\n    return 0"}),
        "copied": source(NAME).notebook,
        "hard_coded": wrong(score_guess="wrong_hard_coded"),
        "prints": wrong(create_code="wrong_prints", input_guess="wrong_prints"),
        "own #1": solved(NAME, **own),
        "unreadable": {},
    }
    results = grade(course, NAME, notebooks)
    assert "has the solution's markers" in results["copied"]["attention"][0]
    page = report(course)
    rows = page.partition("lowest first")[2].split("<tr>")[2:]
    lines = [" ".join(text_of(row).split()) for row in rows]
    assert lines[0] == "unreadable – The upload cannot be read."
    assert lines[1].startswith("blank 0 Not finished: input_color, ")
    assert "colon 90 Syntax error in black_pins. formgrader" in lines
    assert any(re.match(r"hard_coded \d+ .*hard-coded.*: score_guess", each) for each in lines)
    links = [re.search('href="(.*?)"', row)[1] for row in rows]
    assert len(links) == len(notebooks)
    assert all((course.root / "reports" / unquote(link)).is_file() for link in links)
    like = re.search("in nearly every answer: (.*)", text_of(page))[1].split(", ")
    assert "copied" in like
    assert not {"blank", "colon", "own #1"} & {*like}
    assert re.search(r"<h3>create_code, input_guess</h3>\s*<p>It printed the answer", page)
    names = query(course, "SELECT last_name FROM student WHERE first_name IS NOT NULL")
    assert ("unreadable",) in names  # and not "None, None", in the formgrader


@pytest.mark.slow
def test_the_arenas_leaderboard(course):
    name = "mastermind_arena"
    counting = (
        "def next_movement(position):\n    turn = len(position.guesses)\n"
        "    return MastermindMovement([turn if n is None else n for n in known_places(position)])"
    )
    results = grade(course, name, {"a": solved(name, next_movement=counting), "b": solved(name)})
    assert results["a"]["figures"] == {"mean_turns": 5.3}
    assert "1 b 3.36 2 a 5.30" in " ".join(text_of(report(course, name)).split())


@pytest.mark.slow
def test_planted_copies_rank_first_in_a_class_of_300(course):
    notebooks, chance = dict(make_class(NAME, 295, seed=7)), random.Random(7)
    complete = [
        s
        for s, each in notebooks.items()
        if "NotImpl" not in cell(each, "play_mastermind")["source"]
    ]
    planted = set()
    for original in chance.sample(complete, 5):
        copy = notebooks[original]
        for answer in (each["id"] for each in source(NAME).cells if role(each) is Role.ANSWER):
            copy = edited(copy, answer, lambda text: disguised(text, chance))
        notebooks[f"copy_of_{original}"] = edited(
            copy, "one_round", "# I worked with a friend\n{}".format
        )
        planted.add(f"copy_of_{original} and {original}")
    grade(course, NAME, notebooks)
    page = report(course)
    assert set(re.findall(r"<summary>(\S+ and \S+) are alike", page)[:5]) == planted
    assert "They wrote: I worked with a friend" in page
    assert "never proof" in page
