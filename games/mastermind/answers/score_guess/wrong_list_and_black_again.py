# message: A pin that is already black is being counted again as white
def score_guess(guess, code):
    total = 0
    for color in COLORS:
        total += min(guess.count(color), code.count(color))
    return [black_pins(guess, code), total]
