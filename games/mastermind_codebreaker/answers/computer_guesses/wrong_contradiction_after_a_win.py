# message: was told the truth up to 4 black
# levels: computer_guesses=3
def computer_guesses():
    codes = all_combinations()
    count = 0
    black = 0
    while black != 4 and len(codes) > 0:
        guess = codes[0]
        count = count + 1
        print("My guess is", guess)
        black = int(input("How many black pegs (correct color in correct location)? "))
        white = int(input("How many white pegs (correct color in incorrect location)? "))
        kept = []
        for code in codes:
            if check_guess(guess, code) == (black, white):
                kept.append(code)
        codes = kept
    print("Your answers contradict each other.")
    if black == 4:
        return count
    return None
