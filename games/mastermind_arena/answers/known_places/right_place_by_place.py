def number_at(place, position):
    for turn in range(len(position.guesses)):
        if position.correctness[turn][place] == MastermindPosition.MastermindCorrectness.Correct:
            return position.guesses[turn][place]


def known_places(position):
    return [number_at(place, position) for place in range(position.get_rules().get_size_code())]
