# line: new_code.append(new_code)
# message: <the list itself>
import random


def create_code():
    new_code = []
    for peg in range(4):
        new_code.append(new_code)
    return new_code
