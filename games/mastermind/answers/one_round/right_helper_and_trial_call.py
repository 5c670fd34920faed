def show_score(black, white):
    print("Score: " + str(black) + " black, " + str(white) + " white")


def one_round(code):
    black, white = score_guess(input_guess(), code)
    show_score(black, white)
    return black == len(code)


one_round(create_code())
