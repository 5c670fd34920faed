# message: A color is counted once for each of its pegs, so a repeated color counts too often
def score_guess(guess, code):
    total = 0
    for color in guess:
        total = total + min(guess.count(color), code.count(color))
    black = black_pins(guess, code)
    white = total - black
    return {"black": black, "white": white}
