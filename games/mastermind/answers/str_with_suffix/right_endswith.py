def str_with_suffix(number):
    text = str(number)
    for ending, suffix in [
        ("11", "th"),
        ("12", "th"),
        ("13", "th"),
        ("1", "st"),
        ("2", "nd"),
        ("3", "rd"),
    ]:
        if text.endswith(ending):
            return text + suffix
    return text + "th"
