"""Source notebook -> the self-contained notebook that students get."""
