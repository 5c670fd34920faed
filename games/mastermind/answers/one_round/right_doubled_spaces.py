def one_round(code):
    score = score_guess(input_guess(), code)
    print("Score: ", score[0], " black, ", score[1], " white")
    if score[0] == 4:
        return True
    else:
        return False
