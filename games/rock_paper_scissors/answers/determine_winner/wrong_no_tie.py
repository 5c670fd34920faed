# line: if user == "rock" and computer == "scissors":
# message: A tie is given to the computer
def determine_winner(user, computer):
    if user == "rock" and computer == "scissors":
        return "user"
    elif user == "scissors" and computer == "paper":
        return "user"
    elif user == "paper" and computer == "rock":
        return "user"
    else:
        return "computer"
