"""Answers a printed quiz in plain Python, from nothing but the page, and compares with the key.

It shares no code with the quiz. It runs what is on a page unconfined, so only for trusted classes.
"""

import ast
import io
import re
import sys
from contextlib import redirect_stdout
from typing import NamedTuple

from bs4 import BeautifulSoup


class Asked(NamedTuple):
    """One question as it is printed, with its answer in the key."""

    code: str
    call: str
    given: str
    text: str
    key: str
    key_text: str


def read_pages(folder):
    """Return each student's three questions, by the name on their page."""
    quiz, key = (
        BeautifulSoup((folder / name).read_text("utf-8"), "html.parser")
        for name in ("quiz.html", "key.html")
    )
    pages = {}
    for page, answers in zip(quiz.select(".page"), key.select("section.quiz"), strict=True):
        assert page.h1.text == answers.h2.text
        pages[page.h1.text] = []
        for question, answer in zip(page.select(".question"), answers.select("li"), strict=True):
            listing = question.find_previous(class_="listing")
            given = question.select_one(".given")
            asked = Asked(
                code="\n".join(line.text for line in listing.select("code")),
                call=question.select_one(".call").text,
                given=given.text if given else "",
                text=question.select_one(".ask").text.strip(),
                key=answer.select_one(".key").text,
                key_text=answer.select_one(".key").find_parent("p").text,
            )
            pages[page.h1.text].append(asked)
    return pages


def written(value):
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return repr(value)


def run(code, asked, names, watched=(0, "")):
    """Make a question's call. Return its result, the lines run, and a watched line's values."""
    namespace, lines, values, last_line_of = dict(names), [], [], {}
    exec(compile(code, "<listing>", "exec"), namespace)
    for helper, results in re.findall(r"(\w+)\(\) returns (.*?)(?=; \w+\(\) |\.$)", asked.given):
        left = [eval(result, namespace) for result in results.split(", then ")]
        namespace[helper] = lambda *_arguments, left=left, **_keywords: left.pop(0)

    def on_event(frame, event, _argument):
        if frame.f_code.co_filename != "<listing>":
            return None
        is_function = not frame.f_code.co_name.startswith("<")
        has_moved_on = event == "return" or frame.f_lineno != watched[0]
        if is_function and has_moved_on and last_line_of.pop(frame, None) == watched[0]:
            values.append(written(frame.f_locals[watched[1]]))
        if event == "line":
            lines.append(frame.f_lineno)
            last_line_of[frame] = frame.f_lineno
        return on_event

    with redirect_stdout(io.StringIO()) as screen:
        sys.settrace(on_event)
        try:
            value = eval(asked.call, namespace)
        finally:
            sys.settrace(None)
    if value is None and screen.getvalue().strip():
        return screen.getvalue().strip().split("\n")[-1].strip(), lines, values
    return written(value), lines, values


def check_page(questions, own_code, names):
    """Check one page against its key, and against the code that its student handed in."""
    first, second, third = questions
    line, was, now, own_result = re.fullmatch(
        r"Line (\d+)\. It was (.*), and is now (.*)\. The student's own code"
        r" (?:returns|prints as its last line) (.*)\.",
        third.key_text,
    ).groups()
    lines = third.code.split("\n")
    assert lines[int(line) - 1].strip() == now != was
    lines[int(line) - 1] = lines[int(line) - 1].replace(now, was)
    restored = "\n".join(lines)

    for code in {first.code, restored if first.code == third.code else first.code}:
        for asked in (first, second):
            answer, steps = _answer(code, asked, names)
            assert answer == asked.key, (code, asked)
            assert 8 <= steps <= 40, asked
            assert not _is_in_the_call(asked), asked

    result, steps, _ = run(third.code, third, names)
    assert f" {result}, unlike your own code." in third.text, third
    assert result != own_result and 8 <= len(steps) <= 40
    assert run(restored, third, names)[0] == own_result

    for code in (restored, restored if first.code == third.code else first.code):
        assert _functions(code).items() <= _functions(own_code).items()
    assert len(_functions(first.code) | _functions(third.code)) <= 2
    assert len({(asked.call, asked.given) for asked in questions}) == 3


def _answer(code, asked, names):
    if match := re.search(r"value of (\w+) each time that line (\d+)", asked.text):
        _, lines, values = run(code, asked, names, watched=(int(match[2]), match[1]))
        return ", then ".join(values), len(lines)
    result, lines, _ = run(code, asked, names)
    if match := re.search(r"How many times does Python reach line (\d+)", asked.text):
        return str(lines.count(int(match[1]))), len(lines)
    return result, len(lines)


def _is_in_the_call(asked):
    """Tell whether the answer is an argument, a part of one, or something that the page gives."""
    parts = {ast.unparse(node) for node in ast.walk(ast.parse(asked.call).body[0].value)}
    parts -= {str(abs(int(part))) for part in parts if re.fullmatch(r"-\d+", part)}
    given = re.split(r"returns |, then |; |\.$", asked.given)
    return asked.key in parts or asked.key in given


def _functions(code):
    """Return the last definition of each function, without its docstrings."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        for field in ("body", "orelse"):
            if isinstance(block := getattr(node, field, None), list):
                block[:] = [line for line in block if not _is_text(line)]
    return {node.name: ast.dump(node) for node in tree.body if isinstance(node, ast.FunctionDef)}


def _is_text(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
