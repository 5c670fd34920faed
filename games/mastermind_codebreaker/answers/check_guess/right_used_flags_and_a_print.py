def check_guess(guess, code):
    exact = [guess[i] == code[i] for i in range(4)]
    used = exact[:]
    white = 0
    for i in range(4):
        for j in range(4):
            if not exact[i] and not used[j] and guess[i] == code[j]:
                used[j] = True
                white += 1
                break
    return exact.count(True), white


print(check_guess("RYBG", "GGPP"))
