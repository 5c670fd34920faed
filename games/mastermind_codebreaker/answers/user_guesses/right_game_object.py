class Game:
    def __init__(self, secret):
        self.secret, self.count, self.won = secret, 0, False

    def turn(self, guess):
        black, white = check_guess(guess, self.secret)
        self.count, self.won = self.count + 1, black == 4
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")


def user_guesses(secret):
    game = Game(secret)
    while not game.won:
        game.turn(input_combination())
    print("You got it!")
    return game.count
