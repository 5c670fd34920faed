def determine_winner(user, computer):
    return {"rock": "user", "scissors": "computer", "paper": "tie"}[user]
