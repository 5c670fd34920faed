"""Makes the quizzes of a class without grading it, since a quiz needs only the students' code."""

from pegboard.course.notebooks import filled_in, solutions
from pegboard.gradebook.record import Record
from pegboard.gradebook.results import Result
from pegboard.grading.recording import cells_to_record
from pegboard.quiz.pages import write_quiz
from pegboard.quiz.whole_class import quizzes_for
from pegboard.support.files import digest


def quiz_of(course, name, answers_of, folder):
    """Write the quiz for `{student: {exercise: source}}`. Other exercises are left blank."""
    assignment = course.assignment(name)
    blank = dict.fromkeys(solutions(assignment), "")
    results = []
    for student, answers in answers_of.items():
        cells = filled_in(assignment.notebook, blank | answers)["cells"]
        record = Record(cells=cells_to_record(cells, assignment), work_hash=digest(repr(answers)))
        results.append(Result(student, assignment.max_score, record=record))
    quizzes = quizzes_for(course, assignment, results, jobs=2)
    write_quiz(assignment, results, quizzes, folder)
    return quizzes
