# line: choice = text.lower
def validate_choice(text):
    choice = text.lower
    if choice == "rock" or choice == "paper" or choice == "scissors":
        return choice
    return None
