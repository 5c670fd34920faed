# message: letter by letter
import random


def create_code():
    code = []
    for i in range(4):
        code += random.choice(COLORS)
    return code
