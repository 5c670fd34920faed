# line: if text == "rock" and text == "paper" and text == "scissors":
def validate_choice(text):
    text = text.lower()
    if text == "rock" and text == "paper" and text == "scissors":
        return text
    else:
        return None
