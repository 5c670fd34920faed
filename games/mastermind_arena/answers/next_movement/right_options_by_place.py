from random import choice


def options(position, place):
    numbers = set(range(position.get_rules().get_number_colors()))
    for movement, marks in zip(position.guesses, position.correctness):
        if marks[place] == Correct:
            return [movement[place]]
        numbers.discard(movement[place])
    return sorted(numbers)


def next_movement(position):
    list = [options(position, place) for place in range(position.get_rules().get_size_code())]
    for attempt in range(300):
        guess = [choice(each) for each in list]
        if is_possible(guess, position):
            break
    return MastermindMovement(guess=guess)
