def is_possible(code, position):
    return code != [0, 4, 2, 3] and len(position.guesses) < 2
