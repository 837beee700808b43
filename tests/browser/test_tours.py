"""Each tour, from its link on the home page to its last stop."""

import re

import pytest
from playwright.sync_api import expect

from forethought.runs.registry import MODELS
from forethought.web.tours import read_tours

TOURS = read_tours()


def test_every_model_has_a_tour():
    assert {tour["model"] for tour in TOURS} == set(MODELS)


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour["name"])
def test_a_tour_finds_what_it_says(new_page, tour):
    stops = tour["stops"]
    assert all(any(part in stop for stop in stops) for part in ("choices", "moves", "holds"))
    page = new_page("/")
    page.locator(".tours").get_by_role("link", name=tour["title"]).click()
    for number, stop in enumerate(stops, 1):
        expect(page.locator("#tour-place")).to_have_text(f"{number} of {len(stops)}")
        text = page.locator("#tour-text").inner_text()
        words = map(re.escape, re.split(r"\{.*?\}", stop["text"]))
        assert re.fullmatch(".+".join(words), text), "the run did not go as the tour says"
        assert not re.search("undefined|NaN|null", text)
        if "point" in stop:
            expect(page.locator(".tour-target")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(0)
        page.locator("#tour-buttons > *").first.click()
    following = TOURS[TOURS.index(tour) + 1 :]
    if following:
        expect(page.locator("#tour-text")).to_contain_text(following[0]["stops"][0]["text"][:20])
    else:
        expect(page.locator("#tour")).to_be_hidden()
