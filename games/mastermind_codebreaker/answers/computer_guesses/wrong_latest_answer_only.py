# message: Each guess fits the latest answer, but not all the earlier ones
# slow: its games are long
# levels: computer_guesses=3 guesses_intelligently=2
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
        for code in all_combinations():
            if check_guess(guess, code) == (black, white):
                still_possible.append(code)
        possible = still_possible
    if black == 4:
        return guesses
    print("Your answers contradict each other.")
    return None
