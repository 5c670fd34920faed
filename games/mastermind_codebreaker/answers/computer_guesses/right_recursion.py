def guess_from(codes, count):
    if not codes:
        print("Your answers contradict each other.")
        return None
    guess = codes[len(codes) // 2]
    print("My guess is", " ".join(guess))
    black = int(input("How many black pegs (correct color in correct location)? "))
    white = int(input("How many white pegs (correct color in incorrect location)? "))
    if black == 4:
        return count
    return guess_from(
        [code for code in codes if check_guess(guess, code) == (black, white)], count + 1
    )


def computer_guesses():
    return guess_from(all_combinations(), 1)
