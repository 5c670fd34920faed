"""Turns a source notebook into the self-contained notebook that students get.

`build.py` runs nbgrader's own `generate_assignment`, with the steps of `preprocessors.py` among its
own. Those fill in the points (`points.py`) and write the set-up cell (`set_up_cell.py`).
"""
