# line: known = [None] * 4
# line: for place in range(min(4, len(position.correctness[turn]))):
# message: should return
def known_places(position):
    known = [None] * 4
    for turn in range(len(position.guesses)):
        for place in range(min(4, len(position.correctness[turn]))):
            if position.correctness[turn][place] == Correct:
                known[place] = position.guesses[turn].guess[place]
    return known
