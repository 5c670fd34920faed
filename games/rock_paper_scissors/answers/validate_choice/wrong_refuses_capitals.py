# message: Only words that were typed in lower case are accepted
# line: choice = text
def validate_choice(text):
    choice = text
    if choice == "rock" or choice == "paper" or choice == "scissors":
        return choice
    return None
