"""Grades uploads. A command starts in workflow.py, and the calls go down this list:

    workflow.py, run.py       the steps of a command, and whose mark is out of date (freshness.py)
    engine.py                 the workers. nbgrader_engine.py is the other engine
    notebook_grader.py        one notebook, after the solution (solution_first.py)
    test_cells.py             one test cell, and its score (verdicts.py)
    graded_workspace.py       one call of a student's function, which goes to the sandbox

On the way back, recording.py makes the record that the gradebook stores.
"""
