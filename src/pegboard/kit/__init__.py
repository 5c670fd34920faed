"""What runs in a student's notebook. It needs only the standard library, IPython and ipywidgets.

Release copies these modules into each notebook's set-up cell, so they import each other
relatively, at the top of the file. They know no game.
"""
