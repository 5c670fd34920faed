def one_round(secret):
    guess = input_guess()
    print("Score: %d black %d white" % score_guess(guess, secret))
    return guess == secret
