import pytest

from profiles.language.keys import KNOWN_KEYS, declared_keys


def settings_of(kim):
    return {f"{each['category']}/{each['key']}": each["value"] for each in kim.call("GET", "/preferences")["results"]}


def test_every_known_key_can_be_set_and_the_operators_too(signed_in, kim, settings):
    settings.PREFSITE_KNOWN_KEYS = declared_keys({"shop/size": ["S", "M"]})
    wanted = {
        name: key.values[0] if key.values else "en" if name.startswith("language") else "8"
        for name, key in (KNOWN_KEYS | settings.PREFSITE_KNOWN_KEYS).items()
    }
    page = signed_in.get("/assistant/").text
    for name, value in wanted.items():
        assert f'name="{name.replace("/", "-")}"' in page
        signed_in.post(f"/assistant/settings/{name.split('/')[0]}", {name.replace("/", "-"): value})
    assert settings_of(kim) == wanted


def test_saving_sets_only_what_was_changed(signed_in, kim):
    kim.say("I prefer light mode")  # since the page was drawn with "dark"
    signed_in.post("/assistant/settings/ui", {"ui-theme": "dark", "initial-ui-theme": "dark", "ui-font": "serif"})
    assert settings_of(kim) == {"ui/theme": "light", "ui/font": "serif"}
    page = signed_in.get("/assistant/").text
    assert (page.count("You said this"), page.count("You set this")) == (1, 1)


def test_defaults_are_shown(signed_in, kim):
    kim.call("PUT", "/preferences/language/language", {"value": "ja"})
    page = signed_in.get("/assistant/").text
    assert 'placeholder="100"' in page
    assert '<option value="" selected>日本語</option>' in page


def test_a_bad_value_is_explained_and_nothing_is_set(signed_in, kim):
    refused = signed_in.post("/assistant/settings/format", {"format-units": "metric", "format-indentSize": "wide"})
    assert (refused.status_code, settings_of(kim)) == (422, {})
    assert "a whole number" in refused.text
    assert 'value="wide"' in refused.text


def test_a_sensitive_taboo_asks_who_may_see_it(signed_in, kim):
    assert "Who may see it" in signed_in.post("/assistant/taboos", {"taboo-subject": "my diabetes"}).text
    signed_in.post("/assistant/taboos", {"taboo-subject": "my diabetes", "taboo-sharing": "all"})
    assert "Never bring up my diabetes" in kim.context("What is 2 + 2?")["prompt"]


def test_a_rule_keeps_to_its_scene(signed_in, kim):
    signed_in.post("/assistant/rules", {"rule-then": "end with a summary", "rule-scenes": "work, study"})
    assert ["summary" in kim.context("Hello", scene=scene)["prompt"] for scene in ("work", "home")] == [True, False]


@pytest.mark.parametrize(
    ("route", "fields", "status"),
    [
        ("settings/nothing", {}, 404),
        ("rules", {"rule-when": "never", "rule-then": "x"}, 422),
        ("rules", {"rule-then": "x", "rule-scenes": "s" * 101}, 422),
        ("taboos", {"taboo-subject": "\0"}, 422),
        ("scenes", {"scene-old": "work"}, 422),
        ("scenes", {"scene-old": "work", "scene-new": "job"}, 404),
        ("recommendations/ui.font.serif/take", {}, 404),
    ],
)
def test_bad_input_stores_nothing(signed_in, kim, route, fields, status):
    assert (signed_in.post(f"/assistant/{route}", fields).status_code, kim.texts("all")) == (status, [])
