def is_possible(code, position):
    rules = MastermindRules(secret=code, m=position.get_rules().get_number_colors())
    replay = rules.first_position()
    for movement in position.guesses:
        replay = rules.next_position(movement, replay)
    return replay.correctness == position.correctness
