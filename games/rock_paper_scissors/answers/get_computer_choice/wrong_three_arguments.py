# message: random.choice takes one list
import random


def get_computer_choice():
    return random.choice("rock", "paper", "scissors")
