import random


def random_peg():
    bag = COLORS.copy()
    random.shuffle(bag)
    return bag[0]


def generateCode():
    return [random_peg() for _ in "1234"]
