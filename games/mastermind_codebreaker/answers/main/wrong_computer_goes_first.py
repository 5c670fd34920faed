# message: the computer guessed first
# levels: correctness=3
def main():
    computer_count = computer_guesses()
    user_count = user_guesses(random_combination())
    if computer_count is None:
        print("No winner this time.")
        return
    print(f"You took {user_count} guesses and I took {computer_count} guesses.")
    if user_count < computer_count:
        print("You win!")
    elif computer_count < user_count:
        print("I win!")
    else:
        print("It's a tie!")
