# message: Only words that were typed in lower case are accepted
# line: text.lower()
def validate_choice(text):
    text.lower()
    if text == "rock" or text == "paper" or text == "scissors":
        return text
    return None
