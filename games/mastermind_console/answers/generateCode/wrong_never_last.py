# line: code.append(COLORS[random.randrange(5)])
import random


def generateCode():
    code = []
    for peg in range(4):
        code.append(COLORS[random.randrange(5)])
    return code
