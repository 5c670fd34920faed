PLACES = [0, 1, 2, 3]


def check_guess(guess, secret):
    black = [guess[i] == secret[i] for i in PLACES].count(True)
    for letter in guess:
        secret = secret.replace(letter, "-", 1)
    return black, secret.count("-") - black
