def next_movement(position):
    rules, turn = position.get_rules(), len(position.guesses)
    if rules.get_size_code() != 4:
        return MastermindMovement([turn if k is None else k for k in known_places(position)])
    if turn < 2:
        return MastermindMovement([[0, 1, 2, 3], [4, 4, 5, 5]][turn])
    return next(m for m in rules.possible_movements(position) if is_possible(m.guess, position))
