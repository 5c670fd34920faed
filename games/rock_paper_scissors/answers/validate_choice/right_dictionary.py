def validate_choice(text):
    return {"Rock": "rock", "Paper": "paper", "Scissors": "scissors"}.get(text.strip().title())
