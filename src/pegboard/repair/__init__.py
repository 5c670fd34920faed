"""Turns one uploaded file into a clean copy of today's notebook, with the student's work in it.

`reading.read_cells` reads the file, and `rebuild.repair` does the rest: `extract.py` takes out what
the student wrote, `template.py` is the blank notebook that it goes into, and `doubts.py` flags
whatever a person should look at.
"""
