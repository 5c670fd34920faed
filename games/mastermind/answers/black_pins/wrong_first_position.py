# line: for position in range(1, 4):
# message: The first position is left out
def black_pins(guess, code):
    matches = 0
    for position in range(1, 4):
        if guess[position] == code[position]:
            matches = matches + 1
    return matches
