def score_guess(guess, code):
    list = code[:]
    for peg in guess:
        if peg in list:
            list.remove(peg)
    return (black_pins(guess, code), 4 - len(list) - black_pins(guess, code))
