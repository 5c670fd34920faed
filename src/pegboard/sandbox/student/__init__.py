"""The code that runs in a student's process. It holds no test, expected result or solution.

`zygote.py` or `portable.py` starts and confines the process. `server.py` then takes requests from
the grader, in the format of `wire.py`, and `runner.py` carries them out.
"""
