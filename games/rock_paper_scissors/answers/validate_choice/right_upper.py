def validate_choice(text):
    if text.upper() == "ROCK":
        return "rock"
    elif text.upper() == "PAPER":
        return "paper"
    elif text.upper() == "SCISSORS":
        return "scissors"
    else:
        return None
