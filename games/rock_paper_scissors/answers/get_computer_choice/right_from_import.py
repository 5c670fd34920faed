from random import choice


def get_computer_choice():
    return choice(("rock", "paper", "scissors"))
