"""Finds a faulty line by trying small edits of the student's code, until one passes the tests.

    edits.py          lists the edits: those of expressions.py, statements.py and syntax.py
    patching.py       puts an edited cell in place of the student's, with a limit on its loops
    judging.py        tries one edit on an exercise's cases
    searching.py      goes through the edits, and combines up to three
    last_hint.py      does all that in a notebook. grading/fault_finder.py does it in the grader

A student is shown the line, and a question from kinds.py. They are never shown the edit.
"""
