import random


def get_computer_choice():
    return random.choice(["rock" or "paper" or "scissors"])
