# message: A value here is None
# levels: correctness=3
def main():
    print("I have hidden a secret. You go first.")
    user_count = user_guesses(random_combination())
    print("Now think of a secret for me.")
    computer_count = computer_guesses()
    print(f"You took {user_count} guesses and I took {computer_count} guesses.")
    if user_count < computer_count:
        print("You win!")
    elif computer_count < user_count:
        print("I win!")
    else:
        print("It's a tie!")
