# line: if check_guess(guess, code) == [black, white]:
# levels: computer_guesses=0 guesses_intelligently=0
def computer_guesses():
    codes = all_combinations()
    count = 0
    black = 0
    while black != 4 and len(codes) > 0:
        guess = codes[0]
        count += 1
        print("My guess is", guess)
        black = int(input("How many black pegs (correct color in correct location)? "))
        white = int(input("How many white pegs (correct color in incorrect location)? "))
        kept = []
        for code in codes:
            if check_guess(guess, code) == [black, white]:
                kept.append(code)
        codes = kept
    if black == 4:
        return count
    print("Your answers contradict each other.")
    return None
