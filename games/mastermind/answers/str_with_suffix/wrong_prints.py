# line: print(str(n) + ("th" if 10 < n % 100 < 14 else ending))
# message: It printed the answer
def str_with_suffix(n):
    ending = {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    print(str(n) + ("th" if 10 < n % 100 < 14 else ending))
