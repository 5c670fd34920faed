def how_many(color, pegs):
    return len([peg for peg in pegs if peg == color])


def score_guess(guess, code):
    pins = sum(min(how_many(c, guess), how_many(c, code)) for c in set(guess))
    black = black_pins(guess, code)
    return black, pins - black
