"""Writes the page on which `make lab` opens."""

import sys
from pathlib import Path

from pegboard.course.folder import Course
from pegboard.site.front_page import write_lab_page

if __name__ == "__main__":
    write_lab_page(Course.open(Path(__file__).resolve().parents[1]), Path(sys.argv[1]))
