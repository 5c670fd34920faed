def read_peg(prompt="Guess color: "):
    try:
        number = int(input(prompt))
    except ValueError:
        return read_peg("Invalid number, try again: ")
    return COLORS[number] if -1 < number < 6 else read_peg("Invalid guess, try again: ")


def getGuess():
    print(
        "Make a guess of four colors:\n0 - red\n1 - orange\n2 - yellow\n3 - green\n4 - blue\n5 - purple"
    )
    return [read_peg() for _ in range(4)]
