import pytest

from tests.html.browser import Browser


@pytest.fixture(scope="session")
def browser(require, tmp_path_factory):
    require("chromium")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()
