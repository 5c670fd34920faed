# message: it does not work on a value of the type map
import random


def next_movement(position):
    rules = position.get_rules()
    if rules.get_number_colors() ** rules.get_size_code() < 2000:
        options = []
        for movement in rules.possible_movements(position):
            if is_possible(movement.guess, position):
                options.append(movement)
        return random.choice(rules.possible_movements(position))
    guess = known_places(position)
    for i in range(len(guess)):
        if guess[i] is None:
            guess[i] = len(position.guesses)
    return MastermindMovement(guess=guess)
