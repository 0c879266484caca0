import re

import pytest
from django.contrib.auth import get_user_model

from profiles.access.links import portal_token
from profiles.models import Profile


def language_of(response):
    return re.search(r'<html lang="([^"]+)"', response.text)[1]


@pytest.mark.parametrize(
    ("preference", "locale", "browser", "expected"),
    [
        ("zh", "en", "en", "zh-hans"),
        ("en", "zh", "zh", "en"),
        (None, "zh-CN", "en", "zh-hans"),
        ("ja", "", "zh", "zh-hans"),
        (None, "", "fr", "en"),
    ],
)
def test_the_language_is_the_persons_then_the_apps_then_the_browsers(
    signed_in, kim, preference, locale, browser, expected
):
    portal_token(kim.access, locale=locale)
    if preference:
        kim.call("PUT", "/preferences/language/language", {"value": preference})
    assert language_of(signed_in.get("/", headers={"Accept-Language": browser})) == expected


def test_a_look_that_holds_in_one_scene_is_not_the_pages(signed_in, kim):
    kim.say("I prefer dark mode", scene="work")
    kim.call("PUT", "/preferences/ui/layout", {"value": "compact"})
    assert '<html lang="en" data-layout="compact">' in signed_in.get("/").text


@pytest.mark.parametrize(("zone", "day"), [("Asia/Shanghai", 4), ("Nowhere/Land", 3), ("../zone", 3)])
def test_days_are_the_readers(signed_in, kim, zone, day):
    kim.say("I keep bees", occurred_at="2025-03-03T20:00:00Z")
    signed_in.cookies["zone"] = zone
    assert f"{day} March 2025" in signed_in.get("/memory/").text


def test_the_way_back_to_the_app(signed_in, kim):
    assert "Back to the app" not in signed_in.get("/").text
    portal_token(kim.access, return_url="https://shop.example/chat")
    assert 'href="https://shop.example/chat"' in signed_in.get("/").text


def test_the_operators_brand(signed_in, settings, tmp_path):
    assert signed_in.get("/brand/logo").status_code == 404
    settings.PREFSITE_NAME, settings.PREFSITE_COLOUR = "Shop memory", "#aa0055"
    settings.PREFSITE_LOGO = tmp_path / "logo.svg"
    settings.PREFSITE_LOGO.write_text("<svg/>")
    page = signed_in.get("/").text
    assert "Overview · Shop memory" in page
    assert 'src="/brand/logo"' in page
    assert "Prefsite" not in page
    assert "#aa0055" in signed_in.get("/brand/colour.css").text
    assert signed_in.get("/brand/logo").getvalue() == b"<svg/>"


def test_only_staff_are_shown_the_admin(signed_in):
    assert 'href="/admin/"' not in signed_in.get("/").text
    get_user_model().objects.update(is_staff=True)
    assert 'href="/admin/"' in signed_in.get("/").text


def test_using_the_admin_makes_no_profile(admin_client):
    assert (admin_client.get("/admin/").status_code, Profile.objects.count()) == (200, 0)
