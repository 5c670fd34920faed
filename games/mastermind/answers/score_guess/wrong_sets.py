# message: counted only once
def score_guess(guess, code):
    black = black_pins(guess, code)
    return black, len(set(guess) & set(code)) - black
