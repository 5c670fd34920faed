# message: This one case has a wrong branch
def determine_winner(user, computer):
    if user == computer:
        return "tie"
    if user == "rock":
        return "user" if computer == "scissors" else "computer"
    if user == "paper":
        return "user"
    return "user" if computer == "paper" else "computer"
