def known_places(position, turn=0):
    if turn == len(position.guesses):
        return [None] * position.get_rules().get_size_code()
    known = known_places(position, turn + 1)
    for place, number in enumerate(position.guesses[turn].guess):
        if position.correctness[turn][place].name == "Correct":
            known[place] = number
    return known


print(known_places(MastermindRules().first_position()))
