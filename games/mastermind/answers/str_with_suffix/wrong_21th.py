# line: elif n == 1:
# line: elif n == 2:
# line: elif n == 3:
# message: Only 1, 2 and 3 get their own endings
def str_with_suffix(n):
    if n % 100 == 11 or n % 100 == 12 or n % 100 == 13:
        return str(n) + "th"
    elif n == 1:
        return str(n) + "st"
    elif n == 2:
        return str(n) + "nd"
    elif n == 3:
        return str(n) + "rd"
    else:
        return str(n) + "th"
