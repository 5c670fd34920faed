# message: The last option is never drawn
import random


def get_computer_choice():
    return ["rock", "paper", "scissors"][random.randrange(2)]
