def generateCode():
    return ["red", "blue", "orange", "blue"]
