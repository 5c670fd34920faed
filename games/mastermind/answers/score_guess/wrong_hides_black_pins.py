# line: black_pins = black_pins(guess, code)
def score_guess(guess, code):
    total = 0
    for color in COLORS:
        total = total + min(guess.count(color), code.count(color))
    black_pins = black_pins(guess, code)
    white = total - black_pins
    return (black_pins, white)
