# message: It stops at the first match
def count_letter(word, letter):
    for each in word:
        if each == letter:
            return 1
    return 0
