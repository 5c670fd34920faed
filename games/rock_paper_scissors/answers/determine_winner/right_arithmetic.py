def determine_winner(user, computer):
    list = ["rock", "paper", "scissors"]
    return ["tie", "computer", "user"][list.index(computer) - list.index(user)]
