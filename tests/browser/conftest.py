import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import find_chromium, jupyter_lab
from tests.helpers import require

# A kernel as far away as a hosted one. On loopback, a race shows only when the machine is busy.
FAR_KERNEL = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 150); };
"""


@pytest.fixture(scope="module")
def browser():
    chromium = require(find_chromium(), "Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1200, "height": 1000})
    context.add_init_script(FAR_KERNEL)
    yield context.new_page()
    context.close()


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server
