# line: total = sum(min(guess.count(COLORS[n]), code.count(COLORS[n])) for n in range(5))
# message: is left out of the count
def CheckGuess(guess, code):
    exact = sum(x == y for x, y in zip(guess, code))
    total = sum(min(guess.count(COLORS[n]), code.count(COLORS[n])) for n in range(5))
    return [1] * (total - exact) + [2] * exact
