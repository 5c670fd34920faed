def determine_winner(user, computer):
    if user == computer:
        return "tie"
    return "user" if user[0] + computer[0] in "rspr" else "computer"


print(determine_winner("rock", "paper"))
