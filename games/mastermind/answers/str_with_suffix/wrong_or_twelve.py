# line: if n % 100 == 11 or 12 or 13:
def str_with_suffix(n):
    if n % 100 == 11 or 12 or 13:
        return str(n) + "th"
    elif n % 10 == 1:
        return str(n) + "st"
    elif n % 10 == 2:
        return str(n) + "nd"
    elif n % 10 == 3:
        return str(n) + "rd"
    else:
        return str(n) + "th"
