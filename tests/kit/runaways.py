"""Bodies of a function `f` that does not come back by itself, and how each must be stopped."""

RUNAWAYS = {
    "while True: pass": "too long",
    "while True:\n    x = 1": "too long",
    "while True:\n    try:\n        x = 1\n    except:\n        pass": "too long",
    "while True:\n    try:\n        while True: pass\n    except: pass": "too long",
    "return [1 for _ in iter(int, 1) if 0]": "too long",
    "while True: print('again')": "too much output",
    "return f()": "too deep",
    "while True:\n    try: input()\n    except: continue": "waiting",
    "kept = []\nwhile True:\n    try: input()\n    except BaseException as e: kept.append(e)": (
        "waiting"
    ),
    "while True:\n    try:\n        try: input()\n        except: input()\n    except: pass": (
        "waiting"
    ),
    "try: input()\nexcept: f()": "waiting",
    "exit()": "exit",
    "import sys\nsys.exit(1)": "exit",
    "while True:\n    try: quit()\n    finally: continue": "exit",
}


def function(body):
    return "def f():\n    " + body.replace("\n", "\n    ")
