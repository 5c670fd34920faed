# message: 8 by 8
import random


def next_movement(position):
    board = position.get_rules()
    if board.get_number_colors() ** board.get_size_code() > 2000:
        numbers = range(board.get_number_colors())
        guess = [
            random.choice(numbers) if each is None else each for each in known_places(position)
        ]
        return MastermindMovement(guess=guess)
    fitting = (
        each for each in board.possible_movements(position) if is_possible(each.guess, position)
    )
    return max(fitting, key=lambda movement: len(set(movement.guess)))
