import pytest

from benchmarks.sample_class import make_class
from tests.helpers import grade, pegboard

pytestmark = pytest.mark.slow
CUT_OFF = """[...document.querySelectorAll(".pegboard-card, .reason")]
    .filter(line => line.scrollWidth > line.clientWidth).length"""
BROKEN_WORDS = """[...document.querySelectorAll(".name")].flatMap(name => [...name.childNodes])
    .filter(part => part instanceof Text).flatMap(text => [...text.data.matchAll(/\\S+/g)]
        .filter(word => { const range = new Range(); range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            return range.getClientRects().length > 1 })).length"""


@pytest.mark.parametrize("name", ["mastermind", "mastermind_codebreaker"])
def test_every_page_fits_a_phone_and_loads_nothing(course, page, name):
    notebooks = dict(make_class(name, 12))
    grade(course, name, {**notebooks, "a_copy": notebooks["student_0003"]})
    for command in (["report", name], ["report"], ["marking", name]):
        pegboard(course, *command)
    paths = [
        path for step in ("reports", "feedback") for path in course.folder(step).rglob("*.html")
    ]
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    for path in paths:
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert (page.evaluate(CUT_OFF), page.evaluate(BROKEN_WORDS)) == (0, 0)
    assert requested == [path.as_uri() for path in paths]
    assert len(paths) == 13 + 3
