def ask_code():
    while True:
        try:
            print("What would you like to guess?")
            text = input().upper()
            all_combinations().index(text)
            break
        except:
            print("Four letters, please.")
    return text


def user_guesses(secret):
    guess, count = "", 0
    while guess != secret:
        guess = ask_code()
        count += 1
        for number, place in zip(check_guess(guess, secret), ["correct", "incorrect"]):
            print(number, "pegs (correct color in", place, "location)")
    print("You got it!")
    return count
