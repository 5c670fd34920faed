import random


def create_code():
    return random.choices(COLORS, k=4)
