# line: print(code)
# message: It printed the answer
import random


def generateCode():
    code = []
    for peg in range(4):
        code.append(COLORS[random.randint(0, 5)])
    print(code)
