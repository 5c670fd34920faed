"""All that starts, limits and confines student code."""
