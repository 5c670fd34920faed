# line: while black < 4 and len(possible) > 1:
# message: stopped before it had found the code
# levels: computer_guesses=3
def computer_guesses():
    possible = all_combinations()
    guesses = 0
    black = 0
    while black < 4 and len(possible) > 1:
        guess = random.choice(possible)
        guesses = guesses + 1
        print("My guess is", guess)
        black = int(input("How many black pegs (correct color in correct location)? "))
        white = int(input("How many white pegs (correct color in incorrect location)? "))
        still_possible = []
        for code in possible:
            if check_guess(guess, code) == (black, white):
                still_possible.append(code)
        possible = still_possible
    if possible:
        return guesses
    print("Your answers contradict each other.")
    return None
