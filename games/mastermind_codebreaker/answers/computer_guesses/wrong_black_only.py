# message: Its guesses fit the black pegs of all earlier answers, but not the white ones
# levels: guesses_intelligently=2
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
            if check_guess(guess, code)[0] == black:
                still_possible.append(code)
        possible = still_possible
    if black == 4:
        return guesses
    print("Your answers contradict each other.")
    return None
