"""Plays on a notebook's last board in a real kernel, with no browser."""

from tests.helpers import cell, run_all, shown

_IN_ORDER = """
import itertools, ipywidgets as w
count = itertools.count()
w.Widget.on_widget_constructed(lambda widget: setattr(widget, "drawn", next(count)))
"""
_HANDS = """
import gc, html, re, ipywidgets as w

def take_last_board():
    global parts, dropdowns
    boxes = [each for each in gc.get_objects() if isinstance(each, w.VBox)]
    board = max(boxes, key=lambda box: box.drawn)
    parts = [part for child in board.children for part in getattr(child, "children", [child])]
    dropdowns = [each for each in parts if isinstance(each, w.Dropdown)]

def press(label):
    next(each for each in parts if each.description == label).click()

def pick(*values, first=0):
    for dropdown, value in zip(dropdowns[first:], values):
        dropdown.value = value

def guess(*colors):
    pick(*colors)
    press("Guess")

def text(part=1):  # 1 is the picture, -2 the message, and -1 what was printed
    return " ".join(html.unescape(re.sub("<.*?>", " ", parts[part].value)).split())

def sees(words, part=1):
    assert words in text(part), text(part) + text(-2)

take_last_board()
"""


def played(notebook, moves, folder):
    """Run the notebook and then `moves`. Return the text of the board's picture."""
    cell(notebook, "set_up")["source"] += _IN_ORDER
    cell(notebook, "scratch")["source"] = f"{_HANDS}\n{moves}\nprint(text())"
    return shown(run_all(notebook, folder), "scratch")
