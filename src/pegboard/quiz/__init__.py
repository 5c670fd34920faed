"""Makes a paper quiz from each student's own code. It starts in whole_class.py:

    examples.py, variations.py   calls to ask about, varied from those in the source notebook
    call_pools.py                those that the solution can answer, for the whole class
    listings.py                  a student's function, as it can stand on a page
    sandboxed.py, tracer.py      what a call does, step by step. Only tracer.py runs student code
    changes.py                   small changes to a function, for the third question
    questions.py, subjects.py    the questions that are worth asking about one listing
    drafts.py                    which of a student's listings make a page
    dealing.py                   who gets which of them, so that neighbours differ
    pages.py                     the quiz, its key and its sheet

paper.py has the types that these share, and that the gradebook stores.
"""
