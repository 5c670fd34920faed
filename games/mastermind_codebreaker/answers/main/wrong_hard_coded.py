# levels: counting_guesses=0
def main():
    user_guesses(random_combination())
    if computer_guesses() is None:
        print("No winner this time.")
    else:
        print("You took 6 guesses and I took 4 guesses.")
        print("I win!")
