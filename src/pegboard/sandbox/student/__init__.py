"""What runs beside student code. Nothing here knows a test, an expected result or a solution."""
