# message: That is one of the choices
# line: return user
# line: return user
# line: return user
# line: return computer
def determine_winner(user, computer):
    if user == computer:
        return "tie"
    elif user == "rock" and computer == "scissors":
        return user
    elif user == "scissors" and computer == "paper":
        return user
    elif user == "paper" and computer == "rock":
        return user
    else:
        return computer
