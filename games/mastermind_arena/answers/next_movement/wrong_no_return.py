# line: MastermindMovement(guess=best)
# message: reaching the end without a return
import random


def next_movement(position):
    board = position.get_rules()
    if board.get_number_colors() ** board.get_size_code() > 2000:
        # Too many codes to try: each turn tests one new number in all open places.
        guess = known_places(position)
        for place in range(len(guess)):
            if guess[place] is None:
                guess[place] = len(position.guesses)
        return MastermindMovement(guess=guess)
    best = []
    for movement in board.possible_movements(position):
        more_varied = len(set(movement.guess)) > len(set(best))
        if more_varied and is_possible(movement.guess, position):
            best = movement.guess
    MastermindMovement(guess=best)
