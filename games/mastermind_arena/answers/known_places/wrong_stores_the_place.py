# message: It stores the place
def known_places(position):
    n = position.get_rules().get_size_code()
    known = [None] * n
    for turn in range(len(position.guesses)):
        for place in range(n):
            if position.correctness[turn][place] == Correct:
                known[place] = place
    return known
