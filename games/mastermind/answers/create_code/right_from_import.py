from random import choice


def create_code():
    return [choice(COLORS), choice(COLORS), choice(COLORS), choice(COLORS)]
