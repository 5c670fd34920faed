def how_many(color, pegs):
    return len([peg for peg in pegs if peg == color])


def check_guess(guess, code):
    pins = sum(min(how_many(c, guess), how_many(c, code)) for c in set(guess))
    black = len([i for i in range(4) if guess[i] == code[i]])
    return black, pins - black
