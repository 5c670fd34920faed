# line: if user == computer:
# line: if user == "paper":
def determine_winner(user, computer):
    if user == computer:
        return "tie"
    if user == "rock":
        return "user" if computer == "scissors" else "computer"
    if user == "paper":
        return "user"
    return "user" if computer == "paper" else "computer"
