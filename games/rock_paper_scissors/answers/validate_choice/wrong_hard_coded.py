def validate_choice(text):
    if text == "rock" or text == "RoCk":
        return "rock"
