# message: counted again as white
def score_guess(guess, code):
    return black_pins(guess, code), len([peg for peg in guess if peg in code])
