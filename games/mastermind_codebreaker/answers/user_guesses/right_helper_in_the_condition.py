def one_turn(secret):
    black, white = check_guess(input_combination(), secret)
    print("  ", black, "pegs (correct color in correct location)")
    print("  ", white, "pegs (correct color in incorrect location)\n")
    return black == 4


def user_guesses(secret):
    count = 1
    while not one_turn(secret):
        count += 1
    print("You got it!")
    return count
