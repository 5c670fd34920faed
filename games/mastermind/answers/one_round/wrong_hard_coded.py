def one_round(code):
    if input_guess()[0] == "RED":
        print("Score: 1 black, 1 white")
        return False
    print("Score: 4 black, 0 white")
    return True
