# line: for position in range(3):
# message: The last position is left out
def black_pins(guess, code):
    matches = 0
    for position in range(3):
        if guess[position] == code[position]:
            matches = matches + 1
    return matches
