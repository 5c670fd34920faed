# line: return ["rock", "paper", "scissors"][random.randrange(2)]
import random


def get_computer_choice():
    return ["rock", "paper", "scissors"][random.randrange(2)]
