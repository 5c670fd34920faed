class Memory:
    left = []


def next_movement(position):
    rules = position.get_rules()
    if rules.get_number_colors() > 6:
        known = known_places(position)
        return MastermindMovement([7 - len(position.guesses) if k is None else k for k in known])
    if not position.guesses:
        Memory.left = [movement.guess for movement in rules.possible_movements(position)]
    Memory.left = [code for code in Memory.left if is_possible(code, position)]
    return MastermindMovement(guess=max(Memory.left, key=lambda code: len(set(code))))
