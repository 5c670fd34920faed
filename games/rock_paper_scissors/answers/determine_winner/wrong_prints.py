# line: print("tie")
# line: print("user")
# line: print("user")
# line: print("user")
# line: print("computer")
# message: It printed the answer
def determine_winner(user, computer):
    if user == computer:
        print("tie")
    elif user == "rock" and computer == "scissors":
        print("user")
    elif user == "scissors" and computer == "paper":
        print("user")
    elif user == "paper" and computer == "rock":
        print("user")
    else:
        print("computer")
