# message: Those are the right numbers, but they are not sorted
# line: return clue
def CheckGuess(guess, code):
    left = [c for g, c in zip(guess, code) if g != c]
    clue = []
    for g, c in zip(guess, code):
        if g == c:
            clue.append(2)
        elif g in left:
            left.remove(g)
            clue.append(1)
    return clue
