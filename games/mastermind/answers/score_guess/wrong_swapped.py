# line: return (all_pins - black, black)
# message: are swapped
def score_guess(guess, code):
    all_pins = 0
    for color in COLORS:
        all_pins = all_pins + min(guess.count(color), code.count(color))
    black = black_pins(guess, code)
    return (all_pins - black, black)
