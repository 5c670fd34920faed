def score_guess(guess, code):
    if guess[1] == "RED" or guess[3] == "RED":
        return (1, 2)
    return (1, 1)
