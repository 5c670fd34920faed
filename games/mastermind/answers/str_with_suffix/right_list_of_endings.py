def str_with_suffix(n):
    list = ["th", "st", "nd", "rd"] + ["th"] * 6
    return "%d%s" % (n, list[0 if n // 10 % 10 == 1 else n % 10])
