def create_code():
    return ["RED", "RED", "GREEN", "BROWN"]
