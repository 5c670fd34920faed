# line: for color in guess:
# message: once for each
def score_guess(guess, code):
    pins = 0
    for color in guess:
        pins += min(guess.count(color), code.count(color))
    black = black_pins(guess, code)
    return (black, pins - black)
