"""The hidden tests pass every right answer of the bank, and fail and name every wrong one."""

import pytest

from pegboard.course.games import advice_for, games
from pegboard.grading.notebook_grader import NotebookGrader
from pegboard.marking.stand_ins import StandIns
from pegboard.release.mistakes import visible_cases
from tests.bank import bank
from tests.helpers import ASSIGNMENTS, ROOT, source
from tests.marking.rerun import untrue

RUBRIC = "mastermind_codebreaker"
IN_CI = [pytest.mark.slow, pytest.mark.ci]
each_assignment = pytest.mark.parametrize("name", ASSIGNMENTS)
WRONG = [
    (name, answer)
    for name in ASSIGNMENTS
    for answers in bank(name).values()
    for answer in answers
    if not answer.is_right
]


def right_notebooks(name):
    """Share the right answers out among as few notebooks as hold them all."""
    right = {key: [each for each in found if each.is_right] for key, found in bank(name).items()}
    return [
        {exercise: answers[index % len(answers)].source for exercise, answers in right.items()}
        for index in range(max(map(len, right.values())))
    ]


@each_assignment
def test_every_exercise_has_five_other_styles_and_a_hard_coded_answer(name):
    for answers in bank(name).values():
        assert sum(answer.is_right for answer in answers) >= 6
        assert "wrong_hard_coded" in [answer.name for answer in answers]


@pytest.mark.parametrize(
    ("seed", "name"),
    [
        pytest.param(seed, name, marks=IN_CI if seed or name != "rock_paper_scissors" else [])
        for seed in range(3)
        for name in ASSIGNMENTS
    ],
)
def test_right_answers_get_full_marks(grade, monkeypatch, name, seed):
    monkeypatch.setenv("PEGBOARD_SEED", str(seed))
    for answers in right_notebooks(name):
        marks = grade(name, answers)
        assert (marks.losses, marks.text) == ({}, "")


@pytest.mark.slow
@each_assignment
@pytest.mark.parametrize("first", range(3, 103, 10))
def test_right_answers_get_full_marks_under_any_seed(grade, monkeypatch, name, first):
    for seed in range(first, first + 10):
        monkeypatch.setenv("PEGBOARD_SEED", str(seed))
        for answers in right_notebooks(name):
            marks = grade(name, answers)
            assert (marks.losses, marks.text) == ({}, ""), f"seed {seed}"


@pytest.mark.parametrize(
    ("seed", "name", "answer"),
    [
        pytest.param(
            seed,
            name,
            answer,
            id=f"{seed}-{name}-{answer.exercise}-{answer.name}",
            marks=IN_CI if seed or answer.is_slow or name != "rock_paper_scissors" else [],
        )
        for seed in range(3)
        for name, answer in WRONG
    ],
)
def test_a_wrong_answer_costs_once_and_is_named(grade, monkeypatch, seed, name, answer):
    monkeypatch.setenv("PEGBOARD_SEED", str(seed))
    monkeypatch.setattr(NotebookGrader, "searches", False)  # the next test has the search
    only = answer.exercise if seed and name != RUBRIC else None  # one seed tries the others too
    marks = grade(name, {answer.exercise: answer.source}, only)
    assert untrue(name, {answer.exercise: answer.source}, marks.text)[1] == []
    if name == RUBRIC:
        assert marks.losses == answer.levels
    else:
        assert list(marks.losses) == [answer.exercise]
    if answer.name != "wrong_hard_coded":
        assert answer.message or answer.lines
        assert answer.message in marks.text
    elif name != RUBRIC:
        assert marks.losses[answer.exercise] <= 0.3 * source(name).max_scores[answer.exercise]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        pytest.param(
            name,
            answer,
            id=f"{name}-{answer.exercise}-{answer.name}",
            marks=IN_CI if name == "rock_paper_scissors" else pytest.mark.slow,
        )
        for name, answer in WRONG
        if answer.lines or (answer.name == "wrong_hard_coded" and name != RUBRIC)
    ],
)
def test_the_search_finds_its_lines_and_rewards_no_hard_coding(grade, name, answer):
    only = None if name == RUBRIC else answer.exercise
    marks = grade(name, {answer.exercise: answer.source}, only)
    if answer.name == "wrong_hard_coded":
        assert marks.losses[answer.exercise] <= 0.3 * source(name).max_scores[answer.exercise]
    else:
        assert [faulty.text.strip() for faulty in marks.lines] == list(answer.lines)


def test_every_known_mistake_has_an_answer_that_makes_it():
    told = [answer.message for _, answer in WRONG if answer.message]
    sentences = []
    games(ROOT)
    for name in ASSIGNMENTS:
        stand_ins = StandIns(source(name).cells)
        visible_cases(source(name), stand_ins)  # it notes the wrong programs of the hidden tests
        assert stand_ins.solution.wrong_programs
        for table in (getattr(advice_for(name), "MISTAKES", {}), stand_ins.solution.wrong_programs):
            sentences += [sentence for known in table.values() for sentence in known]
    assert [each for each in sentences if not any(part in each for part in told)] == []
