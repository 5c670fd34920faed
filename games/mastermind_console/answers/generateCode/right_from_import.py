from random import choice


def generateCode():
    return [choice(COLORS), choice(COLORS), choice(COLORS), choice(COLORS)]
