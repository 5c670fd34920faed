# line: elif user == "rock" or computer == "scissors":
# line: elif user == "scissors" or computer == "paper":
# line: elif user == "paper" or computer == "rock":
# message: The user wins every round
def determine_winner(user, computer):
    if user == computer:
        return "tie"
    elif user == "rock" or computer == "scissors":
        return "user"
    elif user == "scissors" or computer == "paper":
        return "user"
    elif user == "paper" or computer == "rock":
        return "user"
    else:
        return "computer"
