"""With any or all prompts translated by search and replace, the solution keeps full marks."""

from contextlib import closing

import pytest

from pegboard.course.cells import Role, grade_id, points, role
from pegboard.course.notebooks import save, solutions
from pegboard.gradebook.record import scores_in
from pegboard.grading.notebook_grader import NotebookGrader
from pegboard.grading.prepare import todays_template
from pegboard.repair.rebuild import repair
from tests.helpers import source

BLACK = "How many black pegs (correct color in correct location)?"
WHITE = "How many white pegs (correct color in incorrect location)?"
GUESS = "What would you like to guess?"
SPANISH = {
    "mastermind_codebreaker": {
        BLACK: "¿Cuántas fichas negras (color correcto en su sitio)?",
        WHITE: "¿Cuántas fichas blancas (color correcto en otro sitio)?",
        GUESS: "¿Qué fichas de color eliges?",
        "pegs (correct color in correct location)": "fichas en su sitio",
        "pegs (correct color in incorrect location)": "fichas en otro sitio",
        "Please type four letters from": "Escribe cuatro letras de",
        "You got it!": "¡Acertaste!",
        "My guess is": "Mi intento es",
        "Your answers contradict each other.": "Tus respuestas se contradicen.",
        "I have hidden a secret. You go first.": "Tengo un secreto. Empiezas tú.",
        "Now think of a secret for me.": "Ahora piensa un secreto.",
        "No winner this time.": "Esta vez no gana nadie.",
        "You took": "Necesitaste",
        "guesses and I took": "intentos y yo",
        "You win!": "¡Ganas tú!",
        "I win!": "¡Gano yo!",
        "It's a tie!": "¡Empate!",
    },
    "mastermind": {
        "Enter your guess:": "Escribe tu intento:",
        "Please input a color from the list": "Elige un color de la lista",
        "Score:": "Puntos:",
        **{f"{count} black,": f"{count} negras," for count in ("{black}", *"01234")},
        "Round": "Ronda",
        "You win!": "¡Ganaste!",
    },
    "mastermind_console": {
        "Make a guess of four colors:": "Elige cuatro colores:",
        "Guess color:": "¿Qué color?",
        "Invalid guess, try again:": "Intento no válido, repite:",
        "Invalid number, try again:": "Número no válido, repite:",
        "The secret code has been chosen. You have": "El código está elegido. Tienes",
        "tries to guess the code.": "intentos para adivinarlo.",
        "Your guess is:": "Tu intento es:",
        "Your clue is:": "Tu pista es:",
        "You have": "Te quedan",
        "guesses left": "intentos",
        "Correct! You finished in": "¡Correcto! Terminaste en",
        "No more guesses, the hidden colors were:": "Se acabó, los colores eran:",
        "Would you like to play again?": "¿Quieres jugar otra vez?",
        "Thank you for playing. Good-bye!": "Gracias por jugar. ¡Adiós!",
    },
    "rock_paper_scissors": {
        "Please input your player name:": "Escribe tu nombre:",
        "Please choose an option": "Elige una opción",
        "Welcome": "Hola",
        "to my Rock-Paper-Scissors Game!": "y buena suerte",
        "Sorry, that is not one of the options. Please try again.": "Esa opción no existe.",
        "User choice:": "Tu jugada:",
        "Computer choice:": "Jugada del ordenador:",
        "You won!": "¡Ganaste!",
        "The computer won!": "¡Ganó el ordenador!",
        "It's a tie!": "¡Empate!",
        "Thanks for playing.": "Gracias por jugar.",
    },
}
CODEBREAKER = SPANISH["mastermind_codebreaker"]
SOME_OF_THE_CODEBREAKER = {
    "both_questions": {BLACK: CODEBREAKER[BLACK], WHITE: CODEBREAKER[WHITE]},
    "one_question": {WHITE: CODEBREAKER[WHITE]},
    "without_spaces": {BLACK: "黒はいくつ", WHITE: "白はいくつ", GUESS: "予想をどうぞ"},
    "one_question_within_the_other": {BLACK: "In place?", WHITE: "Not in place?"},
    "like_a_pause_and_a_question_for_pegs": {
        GUESS: "Type how many pegs you like, and press Enter:"
    },
}
CASES = [pytest.param(name, changes, id=name) for name, changes in SPANISH.items()]
CASES += [
    pytest.param("mastermind_codebreaker", changes, id=label)
    for label, changes in SOME_OF_THE_CODEBREAKER.items()
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "changes"), CASES)
def test_the_solution_passes_every_check(course, name, changes):
    notebook = course.assignment(name).notebook
    for old, new in changes.items():
        for cell in notebook["cells"]:
            cell["source"] = cell["source"].replace(old, new)
    tests = [cell for cell in notebook["cells"] if role(cell) is Role.TEST]
    for cell in tests:
        if points(cell) is None:  # so that a visible check with no points is run too
            cell["metadata"]["nbgrader"].update(grade=True, points=1)
    save(notebook, course.source_path(name))
    template = todays_template(course, course.assignment(name))
    with closing(NotebookGrader(course, template)) as grader:
        scores = scores_in(grader.grade(repair(template.assignment.cells, template).notebook))
    assert scores == {grade_id(cell): points(cell) for cell in tests}


def test_a_students_pause_is_known_in_any_language(grade):
    name = "mastermind_codebreaker"
    right, line = solutions(source(name))["main"], 'print("Now think of a secret for me.")'
    assert line in right
    pausing = right.replace(line, 'input("Piensa un secreto y pulsa Intro.")')
    assert grade(name, {"main": pausing}).losses == {}
