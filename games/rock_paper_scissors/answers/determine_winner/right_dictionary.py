BEATS = {"rock": "scissors", "scissors": "paper", "paper": "rock"}


def determine_winner(a, b):
    return "tie" if a == b else "user" if BEATS[a] == b else "computer"
