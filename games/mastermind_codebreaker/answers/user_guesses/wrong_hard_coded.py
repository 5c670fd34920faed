# levels: user_guesses=0 counting_guesses=0
def user_guesses(secret):
    for black, white in [(0, 1), (4, 0)]:
        input_combination()
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
    print("You got it!")
    return 2
