# message: It makes the same guess again
def next_movement(position):
    return MastermindMovement(guess=[0 if k is None else k for k in known_places(position)])
