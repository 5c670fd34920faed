# line: return random.choice("rock", "paper", "scissors")
import random


def get_computer_choice():
    return random.choice("rock", "paper", "scissors")
