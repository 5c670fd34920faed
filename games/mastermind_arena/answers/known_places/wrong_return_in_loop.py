# message: Only the first turn counts
# line: return known
def known_places(position):
    known = [None] * position.get_rules().get_size_code()
    for turn in range(len(position.guesses)):
        for place in range(len(known)):
            if position.correctness[turn][place] == Correct:
                known[place] = position.guesses[turn].guess[place]
        return known
    return known
