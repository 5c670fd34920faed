# message: text.lower has no brackets
def validate_choice(text):
    choice = text.lower
    if choice == "rock" or choice == "paper" or choice == "scissors":
        return choice
    return None
