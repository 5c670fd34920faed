# line: total = min(guess.count(color), code.count(color))
def score_guess(guess, code):
    total = 0
    for color in COLORS:
        total = min(guess.count(color), code.count(color))
    black = black_pins(guess, code)
    white = total - black
    return (black, white)
