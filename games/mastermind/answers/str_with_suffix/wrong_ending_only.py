# line: return "th"
# line: return "st"
# line: return "nd"
# line: return "rd"
# line: return "th"
# message: Only the ending is returned
def str_with_suffix(n):
    if n % 100 == 11 or n % 100 == 12 or n % 100 == 13:
        return "th"
    elif n % 10 == 1:
        return "st"
    elif n % 10 == 2:
        return "nd"
    elif n % 10 == 3:
        return "rd"
    else:
        return "th"
