def is_possible(code, position):
    turn = len(position.guesses) - 1
    while turn >= 0 and clue(position.guesses[turn], code) == position.correctness[turn]:
        turn -= 1
    return turn < 0


is_possible([0, 0, 0, 0], MastermindRules().first_position())
