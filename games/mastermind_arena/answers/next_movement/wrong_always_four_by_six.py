# message: but this game needs 8
def next_movement(position):
    return MastermindMovement(
        guess=[len(position.guesses) if k is None else k for k in known_places(position)][:4]
    )
