# message: The list should have 4 items
# line: code += random.choice(COLORS)
import random


def create_code():
    code = []
    for i in range(4):
        code += random.choice(COLORS)
    return code
