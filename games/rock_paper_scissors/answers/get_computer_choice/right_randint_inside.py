def get_computer_choice():
    import random

    n = random.randint(1, 3)
    if n == 1:
        return "rock"
    if n == 2:
        return "paper"
    return "scissors"
