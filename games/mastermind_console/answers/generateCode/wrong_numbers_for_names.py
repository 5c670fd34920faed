import random


def generateCode():
    code = []
    for i in range(4):
        code.append(random.randint(0, 5))
    return code
