def black_pins(a, b):
    return sum(x == y for x, y in zip(a, b))
