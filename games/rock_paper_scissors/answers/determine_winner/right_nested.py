def determine_winner(user, computer):
    winner = "computer"
    if user == computer:
        winner = "tie"
    elif user == "rock":
        if computer != "paper":
            winner = "user"
    elif user == "paper":
        if computer != "scissors":
            winner = "user"
    elif computer != "rock":
        winner = "user"
    return winner
