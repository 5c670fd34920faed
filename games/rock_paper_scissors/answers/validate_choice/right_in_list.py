def validate_choice(word):
    list = ["rock", "paper", "scissors"]
    if word.lower() in list:
        return word.lower()
