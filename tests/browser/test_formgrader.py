import pytest
from playwright.sync_api import expect

from pegboard.demo.sample import sample_class
from tests.browser.lab import jupyter_lab
from tests.helpers import grade, solved

pytestmark = pytest.mark.slow


def test_the_formgrader_opens_a_graded_class(course, page):
    wrong = solved("mastermind", **sample_class()["pegs_counted_twice"])
    grade(course, "mastermind", {"perfect": solved("mastermind"), "wrong_score": wrong})
    with jupyter_lab(course.root) as server:
        page.goto(f"{server.url}/formgrader?token={server.token}")
        expect(page.get_by_role("link", name="mastermind", exact=True)).to_be_visible()
        expect(page.locator("#warning-exchange")).to_have_count(0)
        page.goto(f"{server.url}/formgrader/manage_submissions/mastermind")
        expect(page.get_by_role("row").filter(has_text="wrong_score")).to_contain_text("92 / 100")
        page.goto(f"{server.url}/formgrader/manage_students/wrong_score/mastermind")
        page.goto(server.url + page.locator("a[href*='/submissions/']").first.get_attribute("href"))
        expect(page.locator(".pegboard-card", has_text="Should return(1, 0)")).to_be_visible()
