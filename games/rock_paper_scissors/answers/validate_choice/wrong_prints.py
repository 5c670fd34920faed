# line: print(choice)
# message: It printed the answer
def validate_choice(text):
    choice = text.lower()
    if choice == "rock" or choice == "paper" or choice == "scissors":
        print(choice)
    return None
