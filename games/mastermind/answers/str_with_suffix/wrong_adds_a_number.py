# line: return n + "th"
# line: return n + "st"
# line: return n + "nd"
# line: return n + "rd"
# line: return n + "th"
# message: crashed with TypeError
def str_with_suffix(n):
    if n % 100 == 11 or n % 100 == 12 or n % 100 == 13:
        return n + "th"
    elif n % 10 == 1:
        return n + "st"
    elif n % 10 == 2:
        return n + "nd"
    elif n % 10 == 3:
        return n + "rd"
    else:
        return n + "th"
