"""What happens to notebooks on their way in. None of it may cost a mark."""

import copy
import json
import random

from pegboard.course.cells import Role, grade_id, new_cell, role
from tests.helpers import edited, with_cell


def _each(change):
    """Make an accident of a function that changes a copy of the cells in place."""

    def accident(notebook):
        notebook = copy.deepcopy(notebook)
        change(notebook["cells"])
        return notebook

    return accident


def _find(cells, name):
    return next(i for i, each in enumerate(cells) if each["id"] == name)


def _duplicate(name, first=None):
    def change(cells):
        twin = copy.deepcopy(cells[_find(cells, name)])
        twin["id"], twin["source"] = f"twin-{name}", first or twin["source"]
        cells.insert(_find(cells, name), twin)

    return _each(change)


@_each
def _split_in_the_middle(cells):
    at = _find(cells, "input_guess")
    head, rest = cells[at]["source"].split("    for position", 1)
    cells[at : at + 1] = [
        {**cells[at], "source": head.rstrip()},
        {**copy.deepcopy(cells[at]), "id": "second-half", "source": f"    for position{rest}"},
    ]


def _retype(name, kind):
    def change(cells):
        old = cells[_find(cells, name)]
        cells[_find(cells, name)] = new_cell(kind, old["source"], name, old["metadata"])

    return _each(change)


def _without(unwanted):
    return lambda notebook: {**notebook, "cells": [c for c in notebook["cells"] if not unwanted(c)]}


@_each
def _move_tests_up(cells):
    cells.sort(key=lambda each: role(each) is not Role.TEST)


@_each
def _edit_tests(cells):
    for each in cells:
        if role(each) is Role.TEST:
            each["source"] = "assert True"


@_each
def _lose_metadata(cells):
    for number, each in enumerate(cells):
        each["metadata"], each["id"] = {}, f"anonymous-{number}"


def _paste_into_a_blank(notebook):
    answers = [each["source"] for each in notebook["cells"] if role(each) is Role.ANSWER]
    return {**notebook, "cells": [new_cell("code", "\n\n".join(answers[::-1]), "pasted")]}


def _needs_a_helper(notebook):
    def use(text):
        return text.replace(
            "guess[position] == code[position]", "alike(guess[position], code[position])"
        )

    return edited(notebook, "black_pins", use)


_HELPER = "import operator\ndef alike(a, b):\n    return operator.eq(a, b)"


def _as_colab_saves_it(notebook):
    notebook = copy.deepcopy(notebook)
    for each in notebook["cells"]:
        each["metadata"]["id"] = each.pop("id")
        each["metadata"]["executionInfo"] = {"user": {"displayName": "PRIVATE_NAME"}}
    widgets = {"application/vnd.jupyter.widget-state+json": {"abc": {"model_name": "HTMLModel"}}}
    return {**notebook, "nbformat_minor": 0, "metadata": {"colab": {}, "widgets": widgets}}


def _prepend(name, line):
    return lambda notebook: edited(notebook, name, lambda text: f"{line}\n{text}")


def _append(name, line):
    return lambda notebook: edited(notebook, name, lambda text: f"{text}\n{line}")


# Changes to the code. Any of them may be combined, in this order.
IN_THE_CODE = {
    "helper_in_a_later_cell": lambda nb: with_cell(_needs_a_helper(nb), "play_text", _HELPER),
    "helper_in_a_test_cell": lambda nb: _append("one_round_examples", _HELPER)(_needs_a_helper(nb)),
    "helper_in_the_set_up": lambda nb: _append("set_up", _HELPER)(_needs_a_helper(nb)),
    "split_cell": _split_in_the_middle,
    "import_only_in_a_deleted_example": lambda nb: _without(
        lambda c: c["id"] == "create_code_demo"
    )(edited(nb, "create_code", lambda text: text.replace("import random", ""))),
    "redefined_in_scratch": lambda nb: edited(
        nb, "scratch", lambda _: "def black_pins(a, b): pass"
    ),
    "accents_and_emoji": _append("input_color", "# café 🎉 色"),
    "shell_and_magics": _prepend(
        "str_with_suffix", "!pip install numpy\n%time x = 1\n%matplotlib inline"
    ),
    "colab_import": _prepend("input_color", "from google.colab import drive\ndrive.mount('/x')"),
    "input_before": _prepend("one_round", "name = input('Name? ')\nprint(name)"),
    "game_before": _prepend("input_color", "play_mastermind(create_code())"),
    "game_after": _append(
        "play_mastermind", "if __name__ == '__main__':\n    play_mastermind(create_code())"
    ),
    "deeply_nested": _append("colors", "total = " + "1 + " * 2500 + "1"),
    "warning": _append("input_color", "import warnings\nwarnings.warn('careful')"),
    "shadowed_built_ins": _append("input_color", "list = [1]\ninput = 'RED'"),
    "changed_colors": _append("input_color", "COLORS.pop()"),
    "edited_colors": lambda nb: edited(nb, "colors", lambda text: text.replace("RED", "PINK")),
    "duplicated_answer": _duplicate("one_round", "def one_round(code): return 'first try'"),
    "duplicated_test": _duplicate("score_guess_examples"),
    "answer_as_markdown": _retype("input_color", "markdown"),
    "answer_as_raw": _retype("play_mastermind", "raw"),
    "test_as_markdown": _retype("black_pins_examples", "markdown"),
}
# Changes to the notebook as a whole, of which one happens at a time.
TO_THE_CELLS = {
    "tests_deleted": _without(
        lambda c: (
            role(c) is Role.TEST and "helper" not in c["source"] and "alike" not in c["source"]
        )
    ),
    "older_release": _without(lambda c: grade_id(c) == "score_guess_hidden"),
    "tests_moved": _move_tests_up,
    "metadata_lost": _lose_metadata,
    "saved_by_colab": _as_colab_saves_it,
}
ALONE = {
    "set_up_deleted": _without(lambda c: grade_id(c) in ("set_up", "colors")),
    "tests_edited": _edit_tests,
    "pasted_into_a_blank": _paste_into_a_blank,
}


def _json(notebook):
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def _as_script(notebook, text_cell):
    parts = (
        each["source"] if each["cell_type"] == "code" else text_cell(each["source"])
        for each in notebook["cells"]
    )
    return "\n\n".join(parts).encode()


# How the file is saved: its name's ending, and its bytes.
SAVED_AS = {
    "clean": (".ipynb", lambda nb: _json(nb).encode()),
    "byte_order_mark": (".ipynb", lambda nb: _json(nb).encode("utf-8-sig")),
    "crlf": (
        ".ipynb",
        lambda nb: _json(nb).replace("\\n", "\\r\\n").replace("\n", "\r\n").encode(),
    ),
    "utf_16": (".ipynb", lambda nb: _json(nb).encode("utf-16")),
    "as_json": (".ipynb.json", lambda nb: _json(nb).encode()),
    "as_text": (".ipynb.txt", lambda nb: _json(nb).encode()),
    "capitals": (".IPYNB", lambda nb: _json(nb).encode()),
}
SCRIPTS = {
    "colab_script": (".py", lambda nb: _as_script(nb, '"""{}"""'.format)),
    "jupyter_script": (".py", lambda nb: _as_script(nb, lambda t: "# " + t.replace("\n", "\n# "))),
    "typed_script": (".py", lambda nb: _paste_into_a_blank(nb)["cells"][0]["source"].encode()),
}


def damaged(notebook, chance: random.Random):
    """Return the names of a random mix of accidents, a file's ending, and its bytes."""
    names = [name for name in IN_THE_CODE if chance.random() < 0.25]
    for name in names:
        notebook = IN_THE_CODE[name](notebook)
    whole, saved = chance.choice(list(TO_THE_CELLS)), chance.choice(list(SAVED_AS))
    ending, encode = SAVED_AS[saved]
    return [*names, whole, saved], ending, encode(TO_THE_CELLS[whole](notebook))
