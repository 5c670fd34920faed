def black_pins(guess, code):
    left = code.copy()
    list = []
    for peg in guess:
        list.append(peg == left.pop(0))
    return list.count(True)
