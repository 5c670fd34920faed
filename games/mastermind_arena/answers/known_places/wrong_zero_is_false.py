# line: return [number or None for number in known]
# message: should return
def known_places(position):
    known = [None] * position.get_rules().get_size_code()
    for turn in range(len(position.guesses)):
        for place in range(len(known)):
            if position.correctness[turn][place] == Correct:
                known[place] = position.guesses[turn].guess[place]
    return [number or None for number in known]
