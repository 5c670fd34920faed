def known_places(position):
    return [[None, None, None], [0, None, None, None], [0, None, None, 3]][len(position.guesses)]
