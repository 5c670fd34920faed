# line: pick = random.choice(["rock", "paper", "scissors"])
# message: The result never changes
import random

pick = random.choice(["rock", "paper", "scissors"])


def get_computer_choice():
    return pick
