# line: matches = 1
# message: The count never passes 1
def black_pins(guess, code):
    matches = 0
    for position in range(4):
        if guess[position] == code[position]:
            matches = 1
    return matches
