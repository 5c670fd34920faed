# line: if guess[position] in code:
# message: A peg counts wherever its color
def black_pins(guess, code):
    matches = 0
    for position in range(4):
        if guess[position] in code:
            matches = matches + 1
    return matches
