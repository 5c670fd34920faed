# line: if choice == "rock" or "paper" or "scissors":
# message: Every text is accepted
def validate_choice(text):
    choice = text.lower()
    if choice == "rock" or "paper" or "scissors":
        return choice
    return None
