from collections import Counter


def CheckGuess(guess, code):
    clue = [1 for _ in (Counter(guess) & Counter(code)).elements()]
    for i in range(4):
        if guess[i] == code[i]:
            clue = clue[1:] + [2]
    return clue
