# line: def checkGuess(guess, code):
# message: checkGuess
def checkGuess(guess, code):
    twos = sum(ours == theirs for ours, theirs in zip(guess, code))
    pins = sum(min(guess.count(color), code.count(color)) for color in set(code))
    return sorted([2] * twos + [1] * (pins - twos))
