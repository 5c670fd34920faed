def known_places(position):
    found = {
        i: g.guess[i]
        for g, marks in zip(position.guesses, position.correctness)
        for i in range(len(marks))
        if marks[i] is Correct
    }
    return [found.get(i) for i in range(position.get_rules().get_size_code())]
