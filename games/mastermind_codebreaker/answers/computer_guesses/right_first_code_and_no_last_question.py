def computer_guesses():
    print("Think of a secret.")
    codes, count = all_combinations(), 0
    while codes:
        count += 1
        print("My guess is ", codes[0])
        black = int(input("How many black pegs (correct color in correct location)?"))
        if black == 4:
            return count
        white = int(input("How many white pegs (correct color in incorrect location)?"))
        codes = [code for code in codes if check_guess(code, codes[0]) == (black, white)]
    print("Your answers contradict each other.")
