# message: Change a copy
def score_guess(guess, code):
    black = black_pins(guess, code)
    pins = 0
    for peg in guess:
        if peg in code:
            code[code.index(peg)] = "USED"
            pins += 1
    return black, pins - black
