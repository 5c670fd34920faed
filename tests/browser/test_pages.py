import pytest

from benchmarks.sample_class import make_class
from tests.helpers import grade, pegboard

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["mastermind", "mastermind_codebreaker"])
def test_both_pages_fit_a_phone_and_load_nothing(course, page, name):
    notebooks = dict(make_class(name, 12))
    grade(course, name, {**notebooks, "a_copy": notebooks["student_0003"]})
    pegboard(course, "report", name)
    paths = [course.root / f"reports/{name}.html", *course.folder("feedback").rglob("*.html")]
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    for path in paths:
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert requested == [path.as_uri() for path in paths]
