# message: Change a copy of it instead
import random


def generateCode():
    code = []
    for peg in range(4):
        random.shuffle(COLORS)
        code.append(COLORS[0])
    return code
