# line: if choice in "rock paper scissors":
# message: should return None
def validate_choice(text):
    choice = text.lower()
    if choice in "rock paper scissors":
        return choice
    return None
