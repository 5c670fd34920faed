# message: used four times
import random


def create_code():
    return [random.choice(COLORS)] * 4
