import random


def get_computer_choice():
    list = ["rock", "paper", "scissors"]
    random.shuffle(list)
    return list.pop()
