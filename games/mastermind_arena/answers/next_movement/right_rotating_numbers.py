from itertools import product


def next_movement(position):
    n, m = position.get_rules().get_size_code(), position.get_rules().get_number_colors()
    columns = []
    for place, known in enumerate(known_places(position)):
        tried = [movement.guess[place] for movement in position.guesses]
        untried = [(place + i) % m for i in range(m) if (place + i) % m not in tried]
        columns.append(untried if known is None else [known])
    for code in product(*columns):
        if n > 5 or is_possible([*code], position):
            return MastermindMovement(guess=code)


if __name__ == "__main__":
    print(next_movement(MastermindRules().first_position()))
