ALL_CODES = all_combinations()


def next_guess(history):
    for code in ALL_CODES:
        if all(check_guess(guess, code) == pegs for guess, pegs in history):
            return code


def computer_guesses():
    history, guess, black = [], "RRYY", 0
    while guess is not None and black != 4:
        print("My guess is " + guess)
        black = int(input("How many black pegs (correct color in correct location)? "))
        white = int(input("How many white pegs (correct color in incorrect location)? "))
        history.append((guess, (black, white)))
        guess = next_guess(history)
    if black == 4:
        return len(history)
    print("Your answers contradict each other.")
