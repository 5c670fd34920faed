# message: A tie is given to the computer
# line: if user is computer:
def determine_winner(user, computer):
    if user is computer:
        return "tie"
    elif user == "rock" and computer == "scissors":
        return "user"
    elif user == "scissors" and computer == "paper":
        return "user"
    elif user == "paper" and computer == "rock":
        return "user"
    else:
        return "computer"
