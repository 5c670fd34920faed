# message: That answer is no color, so the message has to come next
def input_guess():
    print("Enter your guess:")
    guess = []
    for position in range(4):
        prompt = str_with_suffix(position + 1) + " color: "
        color = input(prompt)
        guess.append(color)
    return guess
