# message: always compared at its first position
def black_pins(guess, code):
    n = 0
    for peg in guess:
        if peg == code[guess.index(peg)]:
            n += 1
    return n
