# message: The list should have 4 items, but it has 3
# line: for i in range(3):
import random


def generateCode():
    code = []
    for i in range(3):
        code.append(COLORS[random.randint(0, 5)])
    return code
