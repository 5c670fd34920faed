# line: return "draw"
# message: should return 'tie', but returned 'draw'
def determine_winner(user, computer):
    if user == computer:
        return "draw"
    if (user, computer) in [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]:
        return "user"
    return "computer"
