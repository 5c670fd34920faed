def user_guesses(secret):
    black, white = check_guess(input_combination(), secret)
    print(
        "%d pegs (correct color in correct location)\n%d pegs (correct color in incorrect location)"
        % (black, white)
    )
    if black < 4:
        return 1 + user_guesses(secret)
    print("You got it!")
    return 1
