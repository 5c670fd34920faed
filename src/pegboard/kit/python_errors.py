"""Says what Python's common exceptions mean, in a beginner's words, for the message about a crash.

Each sentence is true whenever its pattern matches. None guesses at a cause or a cure: those are
left to the search in search/, which tries them.
"""

from __future__ import annotations

import re
from collections.abc import Collection

# Each regular expression is matched against Python's message, with the line of code below it.
# The first that matches gives the meaning, in which \1 and \2 stand for its groups.
_MEANINGS = [
    (
        "UnboundLocalError",
        "That variable is used before this function has given it a value.",
    ),
    (
        r"TypeError: '(\w+)' object is not callable",
        r"Round brackets call a function, but what stands before them has the type \1.",
    ),
    (
        r"(Type|Attribute)Error: .*'(function|method|builtin_function_or_method)'",
        "A value here is a function itself, and not the result of calling it.",
    ),
    (
        "(Type|Attribute)Error: .*NoneType",
        "A value here is None, which stands for no value at all.",
    ),
    (
        r"TypeError: \w+ indices must be integers",
        "What stands in square brackets here must be a position: a whole number.",
    ),
    (
        r"TypeError: can only concatenate (\w+) \(not .(\w+)",
        r"+ has a value of the type \1 on its left, and of the type \2 on its right. It cannot"
        " join those.",
    ),
    (
        r"TypeError: .*(operand type|not supported between).* '(\w+)' and '(\w+)'",
        r"That sign does not work between a value of the type \2 and one of the type \3.",
    ),
    (
        r"TypeError: (?:argument of type )?'(\w+)' (?:object )?is not (?:a container or )?iterable",
        r"This needs something with items, such as a list, but got a value of the type \1.",
    ),
    (
        r"TypeError: '(\w+)' object cannot be interpreted as an integer",
        r"A whole number is needed here, but the value has the type \1.",
    ),
    (
        r"TypeError: '(\w+)' object is not subscriptable",
        r"Square brackets pick an item, but they do not work on a value of the type \1.",
    ),
    (
        r"TypeError: object of type '(\w+)' has no len",
        r"len counts items, but it does not work on a value of the type \1.",
    ),
    (
        "TypeError: cannot unpack|ValueError: (not enough|too many) values",
        "Several names are given values at once here, but there is not exactly one value for each.",
    ),
    (
        "TypeError: '(str|tuple)' object does not support item",
        "The items of a string or a tuple cannot be changed.",
    ),
    (
        r"TypeError: .*\(\) takes .* but \d+ .*given",
        "The call gives the function more values than it takes.",
    ),
    (
        r"TypeError: .*\(\) (missing \d|takes .* given|takes (no|exactly|at))",
        "The call gives the function too few values, or too many.",
    ),
    (
        "IndexError: .*(out of range|empty)",
        "That position does not exist. N items have the positions 0 to N - 1, and an empty list"
        " has none.",
    ),
    (
        "KeyError",
        "The dictionary or set has no such key.",
    ),
    (
        "ValueError: invalid literal",
        "int() was given text that is not a whole number.",
    ),
    (
        "ValueError: .*not in list",
        "That item is not in the list at this moment.",
    ),
    (
        r"AttributeError: '(\w+)' object has no attribute '(\w+)'",
        r"What stands before the dot has the type \1, and that has nothing named \2.",
    ),
    (
        r"AttributeError: module '(\w+)' has no attribute '(\w+)'",
        r"The module \1 has nothing named \2.",
    ),
    (
        "ZeroDivisionError: .*(division|modulo)",
        "The number after /, // or % is 0.",
    ),
    (
        "(Indentation|Tab)Error",
        "The lines of one block must begin with the same spaces, and a line that ends in a "
        "colon needs an indented block after it.",
    ),
    (
        r"SyntaxError.*\nelse +[^ :#]",
        "Nothing may stand between else and its colon. A branch with a condition begins with elif.",
    ),
    (
        "SyntaxError.*expected ':'",
        "Python needed a colon here, to begin a block.",
    ),
    (
        "SyntaxError.*'=='",
        "= gives a variable a value, and == compares two values.",
    ),
    (
        "SyntaxError.*(unterminated|EOL)",
        "A quotation mark begins a string here, and none ends it.",
    ),
    (
        "SyntaxError.*(never closed|unmatched|does not match)",
        "A bracket has no partner.",
    ),
    (
        "SyntaxError.*'return' outside function",
        "This return is not indented inside any function.",
    ),
]


def in_plain_words(message: str, line: str = "") -> str:
    """Say what an exception's message means, or return '' if that is not known."""
    for pattern, meaning in _MEANINGS:
        if match := re.match(pattern, f"{message}\n{line}"):
            return match.expand(meaning)
    return ""


def unknown_name(name: str, known: Collection[str]) -> str:
    """Say what a NameError means. `known` holds the names that the line could have used."""
    meaning = f"Python reads {name} as a name, and nothing has that name when this line runs."
    for other in ("True", "False", "None", *known):
        if other.lower() == name.lower():
            return f"{meaning} Capitals count, so it is not the same as {other}."
    return meaning
