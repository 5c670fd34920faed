"""Starts, limits and confines the processes in which student code runs.

The grader talks to `remote.RemoteCode`. That gets its processes from `launchers.py`, and
`watchdog.py` ends any that overrun. `student/` holds the code that runs inside them.
"""
