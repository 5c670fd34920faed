# line: print(black, all_pins - black)
# message: It printed the answer
def score_guess(guess, code):
    all_pins = 0
    for color in COLORS:
        all_pins = all_pins + min(guess.count(color), code.count(color))
    black = black_pins(guess, code)
    print(black, all_pins - black)
