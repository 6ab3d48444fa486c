"""Fixtures for the tests that drive the advisor in a browser."""

import os
from functools import cache
from importlib.util import find_spec

import pytest

import solver
from tests.advisor.houses import HOUSES
from tests.advisor.phone import SCREEN, Phone, browser_path, chromium


@pytest.fixture(scope="session")
def need():
    """Skips a test that lacks a tool, or fails it where all of them are required."""

    def need(found, tool):
        if not found:
            reason = f"this test of the advisor needs {tool}"
            (pytest.fail if os.environ.get("SCC_REQUIRE_ALL") else pytest.skip)(reason)
        return found

    return need


@pytest.fixture(scope="session")
def pages(tmp_path_factory):
    """The path of a house's page."""
    folder = tmp_path_factory.mktemp("pages")

    @cache
    def page(house):
        return solver.page(folder / f"{house}.html", **HOUSES[house]).path

    return page


@pytest.fixture(scope="module")
def browser(need):
    need(find_spec("playwright"), "Playwright")
    need(browser_path(), "Chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def usual_phone(browser):
    """A new tab is slow to start, so most tests share this one."""
    return Phone(browser.new_context(**SCREEN))


@pytest.fixture
def pick_up(browser, usual_phone, pages):
    """Opens a house's page. Every test also holds that it asks for nothing and logs nothing."""
    phones = []

    def pick_up(house="basic", before="", **settings):
        is_new = before or settings
        phones.append(Phone(browser.new_context(**SCREEN | settings)) if is_new else usual_phone)
        if before:
            phones[-1].tab.add_init_script(before)
        return phones[-1].open(pages(house))

    yield pick_up
    for phone in phones:
        faults = phone.requests + phone.complaints
        phone.put_down() if phone is usual_phone else phone.tab.context.close()
        assert faults == []


@pytest.fixture
def phone(pick_up):
    return pick_up()
