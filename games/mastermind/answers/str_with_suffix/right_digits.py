def str_with_suffix(n):
    tens, ones = ("0" + str(n))[-2:]
    suffix = "th"
    if tens != "1" and ones in "123":
        suffix = ["st", "nd", "rd"][int(ones) - 1]
    return "{}{}".format(n, suffix)
