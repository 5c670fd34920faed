# message: Your function counts only the first position
# line: return matches
def black_pins(guess, code):
    matches = 0
    for position in range(4):
        if guess[position] == code[position]:
            matches = matches + 1
        return matches
