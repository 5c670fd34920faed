# message: Change a copy
import random


def create_code():
    code = []
    for peg in range(4):
        random.shuffle(COLORS)
        code.append(COLORS[0])
    return code
