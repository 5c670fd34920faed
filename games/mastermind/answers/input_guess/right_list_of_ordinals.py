def input_guess():
    print("\nEnter your guess:\n")
    list = []
    for place in ["1st", "2nd", "3rd", "4th"]:
        while True:
            color = input("   " + place + " color:").strip().upper()
            if color in COLORS:
                break
            print("Please input a color from the list ", COLORS)
        list.append(color)
    return list
