def validate_choice(text):
    for option in ("rock", "paper", "scissors"):
        if text and option.startswith(text.casefold()):
            return option
    return None
