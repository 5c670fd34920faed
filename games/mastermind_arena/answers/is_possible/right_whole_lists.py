def is_possible(code, position):
    list = [clue(movement.guess, code.copy()) for movement in position.guesses]
    return list == position.correctness
