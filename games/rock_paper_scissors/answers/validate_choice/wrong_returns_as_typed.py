# line: return text
# message: handed back as it was typed
def validate_choice(text):
    choice = text.lower()
    if choice == "rock" or choice == "paper" or choice == "scissors":
        return text
    return None
