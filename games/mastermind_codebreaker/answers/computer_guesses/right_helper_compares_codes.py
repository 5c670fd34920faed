def same_code(a, b):
    for i in range(4):
        if a[i] != b[i]:
            return False
    return True


def computer_guesses():
    possible = all_combinations()
    guesses = 0
    black = 0
    while black < 4 and len(possible) > 0:
        guess = random.choice(possible)
        guesses = guesses + 1
        print("My guess is", guess)
        black = int(input("How many black pegs (correct color in correct location)? "))
        white = int(input("How many white pegs (correct color in incorrect location)? "))
        still_possible = []
        for code in possible:
            if check_guess(guess, code) == (black, white) and (
                black == 4 or not same_code(guess, code)
            ):
                still_possible.append(code)
        possible = still_possible
    if black == 4:
        return guesses
    print("Your answers contradict each other.")
    return None
