def getGuess():
    print("Make a guess of four colors:")
    for n, color in enumerate(COLORS):
        print(n, " - ", color)
    list = []
    for peg in range(4):
        while True:
            try:
                n = int(input("Guess color:"))
            except:
                print("Invalid number, try again:")
                continue
            if n in range(6):
                break
            print("Invalid guess, try again:")
        list.append(COLORS[n])
    return list
