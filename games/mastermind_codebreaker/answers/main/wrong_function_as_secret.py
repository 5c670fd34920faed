# line: yours = user_guesses(random_combination)
# levels: counting_guesses=0
def main():
    yours = user_guesses(random_combination)
    mine = computer_guesses()
    if mine is None:
        print("No winner this time.")
    else:
        print("You took", yours, "guesses and I took", mine, "guesses.")
        if yours < mine:
            print("You win!")
        elif mine < yours:
            print("I win!")
        else:
            print("It's a tie!")
