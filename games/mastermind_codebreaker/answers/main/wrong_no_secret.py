# line: user = user_guesses()
# levels: counting_guesses=0
def main():
    user = user_guesses()
    computer = computer_guesses()
    if computer is None:
        print("No winner this time.")
        return
    print(f"You took {user} guesses and I took {computer} guesses.")
    if user < computer:
        print("You win!")
    elif computer < user:
        print("I win!")
    else:
        print("It's a tie!")
