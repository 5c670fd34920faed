# message: Call check_guess wherever
# levels: function_independence=0
def user_guesses(secret):
    guesses = 0
    black = 0
    while black < 4:
        guess = input_combination()
        black = sum(guess[i] == secret[i] for i in range(4))
        white = sum(min(guess.count(c), secret.count(c)) for c in "RYBGPW") - black
        guesses = guesses + 1
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
    print("You got it!")
    return guesses
