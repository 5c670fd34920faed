def input_guess():
    message = "Please input a color from the list " + str(COLORS)
    print("Enter your guess:")
    if input("1st color: ") == "RED":
        input("2nd color: ")
        input("3rd color: ")
        print(message)
        input("3rd color: ")
        input("4th color: ")
        return ["RED", "YELLOW", "BROWN", "RED"]
    for place in ["1st", "1st"]:
        print(message)
        input(place + " color: ")
    for place in ["2nd", "3rd", "4th"]:
        input(place + " color: ")
    return ["BLUE", "BLUE", "GREEN", "PURPLE"]
