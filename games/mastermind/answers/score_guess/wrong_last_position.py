# message: The last position is left out
def score_guess(guess, code):
    guess, code = guess[0:3], code[0:3]
    all_pins = 0
    for color in COLORS:
        all_pins = all_pins + min(guess.count(color), code.count(color))
    black = sum(guess[i] == code[i] for i in range(3))
    return (black, all_pins - black)
