def main():
    you, me = user_guesses(random_combination()), computer_guesses()
    if not me:
        print("No winner this time.")
    else:
        print("You took ", you, " guesses and I took ", me, " guesses.")
        print("It's a tie!" if you == me else "You win!" if you < me else "I win!")
