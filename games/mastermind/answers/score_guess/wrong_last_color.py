# line: for color in COLORS[:5]:
# message: is left out of the count
def score_guess(guess, code):
    all_pins = 0
    for color in COLORS[:5]:
        all_pins = all_pins + min(guess.count(color), code.count(color))
    black = black_pins(guess, code)
    return (black, all_pins - black)
