def input_color(text):
    return any(text.strip().upper() == known for known in COLORS)
