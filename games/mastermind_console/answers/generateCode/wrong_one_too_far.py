# line: code.append(COLORS[random.randint(0, 6)])
# message: crashed with IndexError
import random


def generateCode():
    code = []
    for peg in range(4):
        code.append(COLORS[random.randint(0, 6)])
    return code
