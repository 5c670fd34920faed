"""What hidden tests are made of. None of it is released, or reaches a student's process.

To read it, start at `marks.py`, which turns a hidden cell's cases into points. It runs each case
through `judging.py`, which sets slips aside (`lenience.py`), tries stand-ins (`stand_ins.py`) and
decides what may be quoted (`disclosure.py`). The cases come from `comparison.py`,
`conversation.py`, `randomness.py` and `structure.py`, and what they expect from `solution.py`.
"""
