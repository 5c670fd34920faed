# line: for i in guess:
def black_pins(guess, code):
    matches = 0
    for i in guess:
        if guess[i] == code[i]:
            matches += 1
    return matches
