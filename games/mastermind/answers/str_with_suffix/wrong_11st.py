# line: if n % 10 == 1:
# message: Only the last digit is looked at
def str_with_suffix(n):
    if n % 10 == 1:
        return str(n) + "st"
    elif n % 10 == 2:
        return str(n) + "nd"
    elif n % 10 == 3:
        return str(n) + "rd"
    else:
        return str(n) + "th"
