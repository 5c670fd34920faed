# message: It gets stuck early in a game
# levels: computer_guesses=3 guesses_intelligently=2
# slow: it runs into the time limit
def computer_guesses():
    codes = all_combinations()
    count = 0
    kept = []
    black = 0
    while black != 4 and len(codes) > 0:
        guess = codes[0]
        count = count + 1
        print("My guess is", guess)
        black = int(input("How many black pegs (correct color in correct location)? "))
        white = int(input("How many white pegs (correct color in incorrect location)? "))
        for code in codes:
            if check_guess(guess, code) == (black, white):
                kept.append(code)
        codes = kept
    if black == 4:
        return count
    print("Your answers contradict each other.")
    return None
