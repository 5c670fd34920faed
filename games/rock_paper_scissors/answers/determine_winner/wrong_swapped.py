# line: def determine_winner(computer, user):
# message: The winner and the loser are swapped
def determine_winner(computer, user):
    if user == computer:
        return "tie"
    elif user == "rock" and computer == "scissors":
        return "user"
    elif user == "scissors" and computer == "paper":
        return "user"
    elif user == "paper" and computer == "rock":
        return "user"
    else:
        return "computer"
