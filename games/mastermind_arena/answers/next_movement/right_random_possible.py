import itertools, random


def next_movement(position):
    n, m = position.get_rules().get_size_code(), position.get_rules().get_number_colors()
    if n > 4:
        return MastermindMovement(
            [len(position.guesses) if k is None else k for k in known_places(position)]
        )
    codes = [list(code) for code in itertools.product(range(m), repeat=n)]
    random.shuffle(codes)
    for code in codes:
        if is_possible(code, position):
            return MastermindMovement(guess=code)
