def str_with_suffix(n):
    match n % 10, n % 100 in range(10, 20):
        case 1, False:
            return f"{n}st"
        case 2, False:
            return f"{n}nd"
        case 3, False:
            return f"{n}rd"
    return f"{n}th"


for n in range(1, 5):
    print(str_with_suffix(n))
