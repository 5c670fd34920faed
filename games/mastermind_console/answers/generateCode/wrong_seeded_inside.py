# line: random.seed(1)
# message: The result never changes
import random


def generateCode():
    random.seed(1)
    code = []
    for peg in range(4):
        code.append(COLORS[random.randint(0, 5)])
    return code
