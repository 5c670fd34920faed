# line: if position.correctness[turn][place] != Wrong:
# message: A Misplaced number is taken as known
def known_places(position):
    known = [None] * position.get_rules().get_size_code()
    for turn in range(len(position.guesses)):
        for place in range(len(known)):
            if position.correctness[turn][place] != Wrong:
                known[place] = position.guesses[turn].guess[place]
    return known
