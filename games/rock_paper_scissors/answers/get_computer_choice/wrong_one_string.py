# line: return random.choice(options)
import random


def get_computer_choice():
    options = ["rock, paper, scissors"]
    return random.choice(options)
