# message: The last option is never drawn
import random


def generateCode():
    code = []
    for peg in range(4):
        code.append(COLORS[random.randrange(5)])
    return code
