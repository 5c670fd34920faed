# message: The list should have 4 items, but it has 1
# line: return code
import random


def generateCode():
    code = []
    for peg in range(4):
        code.append(COLORS[random.randint(0, 5)])
        return code
