import random


def generateCode():
    code = []
    for i in range(3):
        code.append(COLORS[random.randint(0, 5)])
    return code
