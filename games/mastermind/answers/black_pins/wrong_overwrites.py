# line: code[position] = "USED"
# message: Change a copy
def black_pins(guess, code):
    matches = 0
    for position in range(4):
        if guess[position] == code[position]:
            matches = matches + 1
            code[position] = "USED"
    return matches
