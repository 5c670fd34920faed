"""The kinds of fault that an edit can mend, each with the question that a student is asked.

Where several edits would do, the one whose kind comes first here is reported.
"""

from __future__ import annotations

from enum import Enum


class Kind(Enum):
    """Each has a name for the class report, and a question. Records store the member's name."""

    SYNTAX = "Python cannot read a line", "is a sign or a bracket missing here, or wrong"
    INDENTATION = "Uneven indentation", "is this line indented like the lines that it belongs with"
    DEF_LINE = "A changed def line", "is this line still exactly as it was given"
    IMPORT = "A missing import", "has everything that this line uses been imported"
    BOUNDARY = "A boundary case", "is this comparison right when the two sides are equal"
    EQUALS_SIGN = "== or =+ in an assignment", "which sign does this assignment need"
    HIDDEN_NAME = "A name that is used for two things", "is this variable's name already in use"
    WHOLE_COMPARISON = (
        "A value by itself after and or or",
        "is there a whole comparison on each side of every `or` and `and`",
    )
    PRINT_FOR_RETURN = "print for return", "should this line print, or return"
    RESULT_DROPPED = "A result that is not kept", "where does the result of this line go"
    NO_RESULT = (
        "Using the None of a method",
        "does this call give a result, or change a list in place",
    )
    NOT_CALLED = "A function that is named, and not called", "is each function here really called"
    CALL = (
        "The brackets of a call",
        "does each call, and each index, have the brackets that it needs",
    )
    FORMAT = "An f-string without its f", "will Python fill in the braces in this text"
    QUOTES = "Quotation marks", "which parts of this line are meant as text, and which as code"
    EXIT = (
        "Ending more than the function",
        "should this line stop Python, or only leave the function",
    )
    TYPED_TEXT = "Typed text taken for a number", "input always gives text: is text needed here"
    LIST_OR_TUPLE = "A list for a tuple, or the reverse", "is a list needed here, or a tuple"
    AND_OR = "and for or, or the reverse", "must both sides be true here, or is one enough"
    REPETITION = "if for while, or the reverse", "should this happen once, or again and again"
    ROUNDS = "for, where while is needed", "can you know in advance how often this loop must run"
    LOOP_ITEMS = "What a loop runs over", "which values does this loop go through, one by one"
    BLOCK = "A line in the wrong block", "how often should this line run, and in which block"
    LAST_RETURN = "A missing return", "what does the function return when it gets past this line"
    ASSIGNMENT = "Replacing or adding to a variable", "how should this line change the variable"
    TEXT = "Text that differs from the task's", "is this text exactly as the task has it"
    CONDITION = "A condition with a part too many", "is every part of this condition needed"
    BOUND = "A condition with a part too few", "does this condition cover every case that it should"
    COMPARISON = "The wrong comparison", "is this the comparison that you mean"
    NEGATION = "A condition that is the wrong way round", "is this true exactly when it should be"
    OPERATOR = "The wrong operator", "is this the calculation that you mean"
    OFF_BY_ONE = "Off by one", "could a number in this line be one too high, or one too low"
    CONSTANT = "A wrong value", "is each value that is written in this line the right one"
    ORDER = "Two values in the wrong order", "are the values in this line in the right order"
    FUNCTION = "The wrong function or method", "does this call do what you need here"
    WRITTEN_OUT = "A fixed value for a variable", "should this value be the same every time"
    NEEDLESS_CALL = "A conversion too many", "is every call in this line needed"
    CALLED_AGAIN = "A function that is called twice", "should this function be called anew here"
    NAME = "One name for another", "is each name in this line the one that you mean"
    RESULT = "Returning the wrong value", "is this the value that the function should give back"
    CAPITALS = "Capital letters", "does this line treat capital and small letters as it should"
    TYPE = "A value of the wrong type", "what type does each value here have, and what does it need"
    COMPARED = "Comparing the wrong things", "which parts of these values should be compared"
    BRANCH = "if, elif and else", "when should this branch be taken, given those above it"
    UPDATE = (
        "A variable that a loop does not renew",
        "what must be renewed in each round of this loop",
    )
    NEEDLESS = "A line too many", "what would happen without this line"
    LEAVING = (
        "Leaving a loop too early or too late",
        "where should the program go on after this line",
    )
    RETURN_FOR_PRINT = "return for print", "should this line return, or print"
    SEQUENCE = "Lines in the wrong order", "does this line run at the right moment"
    SCOPE = "A variable from outside a function", "should this be set once, or anew at each call"
    EMPTY = "An empty argument", "what should this function do when its argument is empty"
    PART = (
        "A wrong or missing part of a line",
        "does every part of this line do what the task needs",
    )
    MISSING_BEFORE = "A missing step", "is a step missing just before this line"
    MISSING_AFTER = "A missing step", "is a step missing just after this line"
    FIXED_RESULT = "A result that is written out", "is this result right for every input"
    BANNED = "A function that the task rules out", "how can you do this without that function"

    def __init__(self, title: str, question: str) -> None:
        self.title = title
        self.question = f"{question}?"
