# message: It cannot join those
# levels: counting_guesses=0
def main():
    print("I have hidden a secret. You go first.")
    user_count = user_guesses(random_combination())
    print("Now think of a secret for me.")
    computer_count = computer_guesses()
    if computer_count is None:
        print("No winner this time.")
        return
    print("You took " + user_count + " guesses and I took " + computer_count + " guesses.")
    if user_count < computer_count:
        print("You win!")
    elif computer_count < user_count:
        print("I win!")
    else:
        print("It's a tie!")
