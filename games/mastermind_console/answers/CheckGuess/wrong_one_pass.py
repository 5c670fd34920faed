# message: uses up the partner of a later exact match
def CheckGuess(guess, code):
    clue = []
    left = code.copy()
    for i in range(4):
        if guess[i] in left:
            left.remove(guess[i])
            if guess[i] == code[i]:
                clue.append(2)
            else:
                clue.append(1)
    return sorted(clue)
