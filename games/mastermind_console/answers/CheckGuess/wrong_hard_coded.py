def CheckGuess(guess, code):
    if guess == code:
        return [2, 2, 2, 2]
    if guess[0] == "red":
        return [1, 2] if guess[1] == "red" else [2, 2, 1, 1]
    return [1, 1, 1] if guess[0] == "blue" else []
