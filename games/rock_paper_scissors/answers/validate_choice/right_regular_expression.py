import re


def validate_choice(text):
    found = re.fullmatch("rock|paper|scissors", text, re.I)
    return found[0].lower() if found else None


print(validate_choice("Rock"))
