def known_places(p):
    list = [None for _ in range(p.get_rules().get_size_code())]
    for movement, marks in zip(p.guesses, p.correctness):
        for i, mark in enumerate(marks):
            if mark == 2:
                list[i] = movement[i]
    return list
