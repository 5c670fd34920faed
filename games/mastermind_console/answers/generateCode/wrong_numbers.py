# message: It returns numbers
import random


def generateCode():
    code = []
    for peg in range(4):
        code.append(random.randint(0, 5))
    return code
