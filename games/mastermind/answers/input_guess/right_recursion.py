def ask_for_peg(n):
    color = input(f"{str_with_suffix(n)} color: ")
    if input_color(color):
        return color
    print("Please input a color from the list", ", ".join(COLORS))
    return ask_for_peg(n)


def input_guess():
    print("Enter your guess:")
    return [ask_for_peg(n) for n in (1, 2, 3, 4)]
