# message: The results follow a pattern
turns = ["rock", "paper", "scissors"]


def get_computer_choice():
    turns.append(turns.pop(0))
    return turns[0]
