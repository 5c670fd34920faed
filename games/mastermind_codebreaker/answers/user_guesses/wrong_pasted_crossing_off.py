# message: Call check_guess wherever
# levels: function_independence=0
def user_guesses(secret):
    guesses = 0
    black = 0
    while black < 4:
        guess, black, white, left = input_combination(), 0, 0, list(secret)
        for i, letter in enumerate(guess):
            if letter == secret[i]:
                black += 1
            if letter in left:
                left.remove(letter)
                white += 1
        white -= black
        guesses = guesses + 1
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
    print("You got it!")
    return guesses
