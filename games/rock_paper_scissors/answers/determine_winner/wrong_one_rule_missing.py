# line: if user == computer:
def determine_winner(user, computer):
    if user == computer:
        return "tie"
    elif user == "rock" and computer == "scissors":
        return "user"
    elif user == "scissors" and computer == "paper":
        return "user"
    else:
        return "computer"
