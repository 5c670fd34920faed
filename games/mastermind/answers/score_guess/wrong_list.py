# line: return [black, all_pins - black]
# message: That is a list, where a tuple is needed
def score_guess(guess, code):
    all_pins = 0
    for color in COLORS:
        all_pins = all_pins + min(guess.count(color), code.count(color))
    black = black_pins(guess, code)
    return [black, all_pins - black]
