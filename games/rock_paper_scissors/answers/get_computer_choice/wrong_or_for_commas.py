# message: The result never changes
# line: return random.choice(["rock" or "paper" or "scissors"])
import random


def get_computer_choice():
    return random.choice(["rock" or "paper" or "scissors"])
