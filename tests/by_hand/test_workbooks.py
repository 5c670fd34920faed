"""A workbook gives the cells that a person typed, or is refused with the cause."""

from datetime import date

import pytest
from openpyxl import Workbook

from pegboard.support.errors import PegboardError
from pegboard.support.tables import read_columns
from pegboard.uploads.group_file import read_group_file
from pegboard.uploads.roster_file import read_roster_file

COLUMNS = ["student", "row", "points", "comment"]


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sheet.xlsx"


def test_numbers_and_text_are_read_as_they_were_typed(path):
    book = workbook(
        ["Marks of week 3"],
        [],
        [None, "Student", "Row", "Points", "Comment", "Marked on"],
        [None, 7, "adjustment", -0.1 - 0.2, "Très\nbien", date(2026, 3, 1)],
        [None, 12345678901.0, "main", 0.5],
    )
    book.active["B4"].number_format = "000"
    book.active["D5"].number_format = "0%"
    book.active["XFD1048576"].number_format = "0.0"
    book.create_sheet("Notes", 0).append(["Read me first"])
    book.copy_worksheet(book["Sheet"]).sheet_state = "hidden"
    book.save(path)
    assert read_columns(path, *COLUMNS) == [
        ["007", "adjustment", "-0.3", "Très\nbien"],
        ["12345678901", "main", "50%", ""],
    ]


@pytest.mark.parametrize(
    ("points", "cause"),
    [(date(2026, 3, 4), "a date or a time in cell C2"), ("=1+2", "no result in cell C2")],
)
def test_a_cell_whose_text_is_lost_is_refused(path, points, cause):
    workbook(COLUMNS, ["a", "main", points]).save(path)
    with pytest.raises(PegboardError, match=f"sheet.xlsx has .*{cause}"):
        read_columns(path, *COLUMNS)


def test_a_workbook_that_is_ambiguous_wrong_or_damaged_is_refused(path):
    book = workbook(COLUMNS, ["a", "main", 1])
    book.copy_worksheet(book.active)
    book.save(path)
    with pytest.raises(PegboardError, match="several worksheets: Sheet, Sheet Copy"):
        read_columns(path, *COLUMNS)
    with pytest.raises(PegboardError, match="no worksheet with the columns group, student"):
        read_group_file(path)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(PegboardError, match="is damaged"):
        read_columns(path, *COLUMNS)


def test_a_merged_cell_names_the_group_of_each_row(path):
    book = workbook(["group", "student"], ["pair", 101], [None, 102], [None, 103])
    book.active.merge_cells("A2:A3")
    book.save(path)
    assert read_group_file(path) == [("pair", "101"), ("pair", "102"), ("", "103")]


def test_a_roster_finds_the_ids_whose_zeros_are_lost(path):
    header = ["ID", "First name", "last_name", "email"]
    workbook(header, [7, "Lost", "Zeros", "a@example.org"], [8, None, "New"]).save(path)
    assert read_roster_file(path, known=["007"]) == [
        ("007", "Lost", "Zeros", "a@example.org", ""),
        ("8", "", "New", "", ""),
    ]
    workbook(header, [7, "One", "Name"], [7, "Another", "Name"]).save(path)
    with pytest.raises(PegboardError, match="two different lines for 7"):
        read_roster_file(path, known=[])


def test_the_fence_around_a_pasted_roster_is_no_student(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text("```csv\nid,first_name,last_name\n8,New,Student\n```\n", encoding="utf-8")
    assert read_roster_file(path, known=[]) == [("8", "New", "Student", "", "")]
