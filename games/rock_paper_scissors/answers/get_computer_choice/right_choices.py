import random


def get_computer_choice():
    return random.choices("rock paper scissors".split())[0]
