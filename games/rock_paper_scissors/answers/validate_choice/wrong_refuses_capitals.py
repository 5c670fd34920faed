# message: Only lower-case words are accepted
def validate_choice(text):
    choice = text
    if choice == "rock" or choice == "paper" or choice == "scissors":
        return choice
    return None
