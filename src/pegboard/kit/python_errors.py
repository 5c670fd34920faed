"""Explains Python's common exceptions in a beginner's words, for the message about a crash."""

from __future__ import annotations

import builtins
import difflib
import re
from collections.abc import Mapping
from typing import Any

# Each regular expression is matched against Python's message, a line break and the student's line.
# The first that matches gives the explanation, in which \1 and \2 stand for its groups.
_CAUSES = [
    (
        "UnboundLocalError",
        "That variable is used before this function has given it a value.",
    ),
    (
        r"TypeError: .*choice\(\) takes",
        "random.choice takes one list. Put [ ] around the options.",
    ),
    (
        "TypeError: '(list|str|int|tuple|dict|bool)' object is not callable",
        r"Round brackets call a function, but this is a value of the type \1. To pick an item, "
        "use square brackets.",
    ),
    (
        "TypeError: .*'(function|method|builtin_function_or_method)' object is not subscr",
        "A function is called with round brackets, not square ones.",
    ),
    (
        r"(Type|Attribute)Error: .*\b(function|method|builtin_function_or_method)'",
        "A function or a method was used without calling it. Add brackets after its name: ().",
    ),
    (
        "(Type|Attribute)Error: .*NoneType",
        "A value here is None. That is what a function without return gives, and so do print, "
        "append, remove and sort.",
    ),
    (
        r"TypeError: \w+ indices must be integers.*\bstr\b",
        "A position must be a number, but this is a string. `for x in items` gives the items "
        "themselves, and input gives strings.",
    ),
    (
        r"TypeError: \w+ indices must be integers.*\bfloat",
        "A position must be a whole number. / gives a decimal one, and // a whole one.",
    ),
    (
        r"TypeError: can only concatenate str \(not .list",
        "+ cannot join a list to a string. str() makes a string of it.",
    ),
    (
        "TypeError: can only concatenate list",
        "+ joins a list only to another list. append adds one item.",
    ),
    (
        "TypeError: (can only concatenate str .*(int|float)|.*'(int|float)' and 'str'|.*'str' "
        "and '(int|float)'|not all arguments converted|'in <string>' .*int)",
        "A string and a number do not mix. str() turns a number into a string, and int() turns "
        "a string into a number.",
    ),
    (
        "TypeError: '(int|bool)' object is not iterable",
        "This needs several items, but got one number. To count up to a number, loop over its "
        "range().",
    ),
    (
        "TypeError: .*cannot be interpreted as an integer",
        "A whole number is needed here. For the positions of a list, take its len() first.",
    ),
    (
        "TypeError: ('int' object is not subscr|object of type 'int' has no len)",
        "A number has no items. To get at its digits, turn it into a string with str().",
    ),
    (
        "TypeError: (object of type )?'(map|generator)' (has no len|object is not subs)",
        "This gives its items one at a time, and is no list. Collect those that you need in a"
        " for loop.",
    ),
    (
        "TypeError: cannot unpack|ValueError: (not enough|too many) values",
        "There must be as many names to the left of = as there are values to its right.",
    ),
    (
        "TypeError: '(str|tuple)' object does not support item",
        "Strings and tuples cannot be changed. Use list() to make a copy that you can change.",
    ),
    (
        r"TypeError: .*\(\) (missing \d|takes .* given|takes (no|exactly|at))",
        "The call gives another number of values than the function has parameters.",
    ),
    (
        "IndexError: .*(out of range|empty)",
        "That position does not exist. N items have the positions 0 to N - 1, and an empty list"
        " has none.",
    ),
    (
        "KeyError",
        "The dictionary has no such key.",
    ),
    (
        "ValueError: invalid literal",
        "int() needs text that is a whole number.",
    ),
    (
        "ValueError: .*not in list",
        "That item is not in the list, or not any more. Ask with `in` first.",
    ),
    (
        r"AttributeError: '(\w+)' object has no attribute '(\w+)'",
        r"A value of the type \1 has nothing named \2. Check the spelling, and what kind of "
        "value stands before the dot.",
    ),
    (
        r"AttributeError: module '(\w+)' has no attribute",
        r"The module \1 has no such name. Check its spelling.",
    ),
    (
        "ZeroDivisionError",
        "The number after / or % is 0.",
    ),
    (
        "(Indentation|Tab)Error",
        "The lines of one block must begin with the same spaces, and a line that ends in a "
        "colon needs an indented block after it.",
    ),
    (
        "SyntaxError.*expected ':'",
        "A line that begins with def, if, elif, else, for or while ends in a colon. else takes "
        "no condition.",
    ),
    (
        "SyntaxError.*'=='",
        "= sets a variable. To compare, write ==.",
    ),
    (
        "SyntaxError.*(unterminated|EOL)",
        "A string does not end. To have one kind of quotation mark inside a string, put the "
        "other kind around it.",
    ),
    (
        "SyntaxError.*(never closed|unmatched|does not match)",
        "Each bracket needs its partner.",
    ),
    (
        r"""SyntaxError.*\n.*(['"])[^'"]*\w\W*\1\w""",
        "A quotation mark ends the string too early. To have one kind inside a string, put the "
        "other kind around it.",
    ),
    (
        "SyntaxError.*outside function",
        "return must be indented inside its function.",
    ),
]


def in_plain_words(message: str, line: str) -> str:
    """Explain an exception's message, given the line that raised it. Return '' if it is unknown."""
    for pattern, explanation in _CAUSES:
        if match := re.match(pattern, f"{message}\n{line}"):
            return match.expand(explanation)
    return ""


def unknown_name(name: str, known: Mapping[str, Any]) -> str:
    """Explain a NameError. `known` holds the names that the line could have used."""
    if name.capitalize() in ("True", "False", "None"):
        return f"Python writes it {name.capitalize()}, with one capital."
    if name in ("random", "math", "time", "sys", "itertools"):
        return f"The module {name} has not been imported. Put `import {name}` above the function."
    if hasattr(known.get("random"), name):
        return f"That name belongs to the module random. Write random.{name}."
    spellings = {other.lower(): other for other in (*vars(builtins), *known) if other[0] != "_"}
    close = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=0.8)
    if close:
        return f"Python knows no {name}, but it knows {spellings[close[0]]}. Compare the spelling."
    return (
        f"Nothing is named {name} here. Text needs quotation marks, and a variable needs a value"
        " before it is used. A variable of another function cannot be seen from this one."
    )
