"""Tells what a program asks for, from the wording that the notebook documents."""

from __future__ import annotations

from pegboard import words

BLACK, WHITE = 0, 1  # their places in a score


def question_in(text: str) -> str:
    """Return the last line that a program showed before it waited."""
    return text.strip().rpartition("\n")[2]


class Prompts:
    """Recognizes the questions of a match, even if the student has worded them differently.

    It learns from a sample round which word marks the question for each color of pegs.
    """

    def __init__(self, each_round: str, guess_prompt: str = "") -> None:
        asking = [line.partition("«")[0] for line in each_round.split("\n") if "«" in line]
        self._for_pegs = [words(asking[0]), words(asking[-1])]
        self._for_a_guess = words(guess_prompt)
        self._colors: dict[str, int] = {}  # such as "black" and "white"
        self._peg_words: set[str] = set()  # those, and the words beside them: "many" and "pegs"
        # A color's word is the first in its question that no other question has.
        for color, other in ((BLACK, WHITE), (WHITE, BLACK)):
            question = self._for_pegs[color]
            for place, word in enumerate(question):
                if word not in self._for_pegs[other] + self._for_a_guess:
                    self._colors[word] = color
                    self._peg_words.update(question[max(0, place - 1) : place + 2])
                    break
        self._peg_words -= set(self._for_a_guess)

    def is_documented(self, text: str) -> bool:
        """Tell whether `text` ends in one of the documented questions, word for word."""
        said = words(question_in(text))
        return bool(said) and said in (*self._for_pegs, self._for_a_guess)

    def asks_for_pegs(self, text: str) -> bool:
        """Tell whether `text` ends in a question for the black pegs or the white."""
        said = words(question_in(text))
        return said in self._for_pegs or not self._peg_words.isdisjoint(said)

    def colors_in(self, text: str) -> list[int]:
        """Return BLACK or WHITE for each time that the question in `text` names that color."""
        return [self._colors[word] for word in words(question_in(text)) if word in self._colors]
