# line: if text == "rock" or text == "paper" or text == "scissor":
# message: One of the three choices is always refused
def validate_choice(text):
    text = text.lower()
    if text == "rock" or text == "paper" or text == "scissor":
        return text
    else:
        return None
