# line: return random.choices(["rock", "paper", "scissors"])
# message: That is a list, where a string is needed
import random


def get_computer_choice():
    return random.choices(["rock", "paper", "scissors"])
