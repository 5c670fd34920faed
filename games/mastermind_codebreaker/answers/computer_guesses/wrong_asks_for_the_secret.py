# line: secret = input("What is your secret? ")
# message: The player never types the secret
# levels: computer_guesses=3
def computer_guesses():
    possible = all_combinations()
    secret = input("What is your secret? ")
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
            if check_guess(guess, code) == (black, white):
                still_possible.append(code)
        possible = still_possible
    if black == 4:
        return guesses
    print("Your answers contradict each other.")
    return None
