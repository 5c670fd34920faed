import random as rnd

OPTIONS = ["scissors", "paper", "rock"]


def get_computer_choice():
    return OPTIONS[rnd.randrange(3)]


print(get_computer_choice())
