# line: print(random.choice(["rock", "paper", "scissors"]))
# message: It printed the answer
import random


def get_computer_choice():
    print(random.choice(["rock", "paper", "scissors"]))
