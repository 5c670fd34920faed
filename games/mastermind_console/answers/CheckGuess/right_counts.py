def CheckGuess(a, b):
    exact = sum(x == y for x, y in zip(a, b))
    total = sum(min(a.count(color), b.count(color)) for color in COLORS)
    return [1] * (total - exact) + [2] * exact
