def play_mastermind(secret):
    guess = None
    list = []
    while guess != secret:
        print(f"\n--- Round {len(list) + 1} ---")
        guess = input_guess()
        list.append(guess)
        black, white = score_guess(guess, secret)
        print("Score:", black, "black", white, "white")
    print("You win!")
