# message: more work than fits into that time
# slow: it scores each pair 25 times, so it is far past the limit on any machine
# levels: computer_guesses=0 guesses_intelligently=0 counting_guesses=0
def worst_case(guess, possible):
    largest = 0
    for black in range(5):
        for white in range(5):
            group = [code for code in possible if check_guess(guess, code) == (black, white)]
            largest = max(largest, len(group))
    return largest, guess not in possible


def computer_guesses():
    possible = all_combinations()
    guesses = 0
    black = 0
    while black < 4 and len(possible) > 0:
        guess = min(all_combinations(), key=lambda code: worst_case(code, possible))
        guesses = guesses + 1
        print("My guess is", guess)
        black = int(input("How many black pegs (correct color in correct location)? "))
        white = int(input("How many white pegs (correct color in incorrect location)? "))
        still_possible = []
        for code in possible:
            if check_guess(guess, code) == (black, white):
                still_possible.append(code)
        possible = still_possible
    if black == 4:
        return guesses
    print("Your answers contradict each other.")
    return None
