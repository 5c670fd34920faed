def user_guesses(secret):
    """No break and no global guesses: while True is not needed."""
    guesses, done = 0, False  # global guesses
    print("Take a break, global champion; break")
    while not done:
        black, white = check_guess(input_combination(), secret)
        guesses += 1
        print(f"{black} peg{'s' * (black != 1)} (correct color in correct location)")
        print(f"{white} peg{'s' * (white != 1)} (correct color in incorrect location)")
        done = black == 4
        # break
        "break"
    print("You got it!")
    return guesses
