# line: print(new_code)
# message: It printed the answer
import random


def create_code():
    new_code = []
    for peg in range(4):
        new_code.append(random.choice(COLORS))
    print(new_code)
