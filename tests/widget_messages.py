"""Code that runs in a notebook's kernel, and sends its widgets what a browser would send."""

HANDS = """
import gc as _gc
import ipywidgets as _w

def _inside(widget):
    return [widget, *(each for child in getattr(widget, "children", ()) for each in _inside(child))]

def go_to(title):
    global parts
    boards = [each for each in _gc.get_objects() if issubclass(type(each), _w.VBox)]
    parts = _inside(next(each for each in boards if f">{title}<" in each.children[0].value))

def text():
    return "".join(each.value for each in parts if isinstance(each, _w.HTML))

def choose(*labels):
    for dropdown, label in zip((each for each in parts if isinstance(each, _w.Dropdown)), labels):
        dropdown.set_state({"index": [each for each, _ in dropdown.options].index(label)})

def press(label):
    button = next(each for each in parts if getattr(each, "description", "") == label)
    button._handle_button_msg(None, {"event": "click"}, None)
"""
# For `mastermind`, with a wrong `input_color` and a `pegboard.watch()` below its check.
WATCH = """
go_to("Watch input_color")
assert "input_color(&#x27;CUCUMBER&#x27;)" in text()
press("Back")
assert "Step 1 of 2" in text()
press("Next")
assert "input_color returns True" in text()
press("End")
press("Next")
assert "The call returned True." in text()
next(each for each in parts if isinstance(each, _w.IntSlider)).set_state({"value": 1})
assert "Step 1 of 2" in text()
"""
BUG_HUNT = """
go_to("Find the bug")
choose("RED, RED, GREEN, GREEN", "GREEN, GREEN, RED, RED", "(0, 2)")
press("Run my test")
assert "Even a right function" in text() and "0 of 12 caught" in text()
choose("RED, RED, GREEN, GREEN", "GREEN, GREEN, RED, RED", "(0, 4)")
assert "Even a right function" not in text()
press("Run my test")
assert "How many of it match? <b>It gives (0, 2).</b>" in text()
press("Run my test")
assert "(0 new)" in text()
press("Reset")
assert "0 of 12 caught" in text()
"""
