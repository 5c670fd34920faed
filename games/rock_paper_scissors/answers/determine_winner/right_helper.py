def beats(one, other):
    return (one, other) in [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]


def determine_winner(user, computer):
    if beats(user, computer):
        return "user"
    if beats(computer, user):
        return "computer"
    return "tie"
