# message: All the options came back as one item
import random


def get_computer_choice():
    options = ["rock, paper, scissors"]
    return random.choice(options)
