# line: secret = random_combination()
# levels: user_guesses=0 counting_guesses=0
def user_guesses(secret):
    secret = random_combination()
    count = 0
    black = 0
    while black != 4:
        guess = input_combination()
        count += 1
        black, white = check_guess(guess, secret)
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
    print("You got it!")
    return count
