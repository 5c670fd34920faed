# message: It returns numbers, where the options themselves are needed
import random


def generateCode():
    code = []
    for i in range(4):
        code.append(random.randint(0, 5))
    return code
