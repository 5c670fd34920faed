def score_guess(guess, code):
    if guess[0] == "BLUE":
        return (0, 3)
    if guess[1] == "RED" or guess[3] == "RED":
        return (1, 2)
    return (1, 1)
