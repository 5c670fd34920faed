def user_guesses(code):
    print("I have a secret.")
    list = []
    while code not in list:
        list.append(input_combination())
        pegs = check_guess(list[-1], code)
        print(pegs[0], " pegs (correct color in correct location)")
        print(pegs[1], " pegs (correct color in incorrect location)")
    print("You got it!\nThat took", len(list), "guesses.")
    return len(list)
