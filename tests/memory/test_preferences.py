import pytest

from profiles.language.keys import declared_keys
from profiles.memory.writing.preferences import set_preference
from profiles.models import Profile
from profiles.tuning import Policy

THEME = "/preferences/ui/theme"


def put(kim, value, route=THEME, **fields):
    return kim.call("PUT", route, {"value": value, **fields})


def test_set_read_unset_and_set_again(kim):
    put(kim, "Dark", metadata={"device": "phone"})
    theme = kim.call("GET", THEME)
    assert (theme["value"], theme["strength"], theme["source"], theme["metadata"]) == (
        "dark",
        0.8,
        "agent",
        {"device": "phone"},
    )
    kim.call("DELETE", THEME)
    assert kim.request("GET", THEME).status_code == kim.request("DELETE", THEME).status_code == 404
    assert put(kim, "dark")["status"] == "active"


@pytest.mark.parametrize(
    ("name", "given", "kept"),
    [
        ("workflow/autoSave", True, "true"),
        ("format/indentSize", 4, "4"),
        ("language/language", "zh-hant", "zh-Hant"),
        ("shop/颜色", "蓝", "蓝"),
        ("login/password", "otter", None),
    ],
)
def test_values_come_back_as_strings_and_never_as_secrets(kim, name, given, kept):
    response = kim.request("PUT", f"/preferences/{name}", {"value": given})
    assert response.json()["value"] == kept if kept else response.status_code == 400


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("ui/theme", "purple", "dark, light, auto"),
        ("format/indentSize", "wide", "number"),
        ("language/language", "Chinese", "BCP 47"),
        ("shop/size", "XL", "S, M"),
        ("a/b", ["x"], "string"),
    ],
)
def test_a_known_key_refuses_other_values(kim, settings, name, value, expected):
    settings.PREFSITE_KNOWN_KEYS = declared_keys({"shop/size": ["S", "M"]})
    assert expected in kim.request("PUT", f"/preferences/{name}", {"value": value}).json()["value"][0]
    assert not Profile.objects.exists()


def test_saying_it_again_raises_its_strength(kim):
    assert [kim.say("I prefer dark mode")[0]["strength"] for _ in range(4)] == [0.8, 0.9, 1, 1]


@pytest.mark.parametrize(
    ("policy", "first", "second", "in_force"),
    [
        (None, ("dark", 0.9), ("light", 0.6), ("light", 0.6)),
        ("keep_latest", ("dark", 0.9), ("dark", 0.6), ("dark", 0.6)),
        ("keep_stronger", ("dark", 0.9), ("light", 0.6), ("dark", 0.9)),
        ("keep_stronger", ("dark", 0.6), ("light", 0.6), ("light", 0.6)),
        ("merge", ("dark", 0.6), ("dark", 0.8), ("dark", 0.7)),
        ("merge", ("dark", 0.9), ("light", 0.6), ("dark", 0.9)),
        ("merge", ("dark", 0.6), ("light", 0.9), ("light", 0.9)),
    ],
)
def test_conflict_policies(kim, policy, first, second, in_force):
    put(kim, first[0], strength=first[1])
    answer = put(kim, second[0], strength=second[1], **{"on_conflict": policy} if policy else {})
    assert (answer["value"], answer["strength"]) == in_force
    assert [memory["id"] for memory in kim.memories()] == [answer["id"]]


def test_a_category_has_its_own_policy_which_a_request_overrides(kim, settings):
    settings.PREFSITE_CONFLICT_POLICIES = {"ui": Policy.KEEP_STRONGER}
    put(kim, "dark", strength=0.9)
    assert put(kim, "light", strength=0.6)["value"] == "dark"
    assert put(kim, "light", strength=0.6, on_conflict="keep_latest")["value"] == "light"


def test_rank_comes_before_any_policy(kim):
    put(kim, "light", strength=1)
    set_preference(kim.person(), "ui", "theme", value="dark", strength=0.2, on_conflict=Policy.KEEP_STRONGER)
    assert put(kim, "light", strength=1, on_conflict="keep_stronger")["value"] == "dark"
    assert put(kim, "dark", strength=1)["value"] == "dark"
    assert kim.request("DELETE", THEME).status_code == 403


def test_top_and_stats(kim):
    for name, strength in {"a/one": 0.7, "a/two": 0.69, "b/three": 0.4, "b/four": 0.39, "b/five": 0.92}.items():
        put(kim, "x", f"/preferences/{name}", strength=strength)
    assert [each["key"] for each in kim.call("GET", "/preferences?top=2")["results"]] == ["five", "one"]
    assert kim.call("GET", "/stats") == {
        "total": 5,
        "average_strength": 0.62,
        "high": 2,
        "medium": 2,
        "low": 1,
        "by_category": {"a": 2, "b": 3},
    }


def test_a_recommendation_is_offered_never_applied_and_stays_dismissed(kim):
    put(kim, "dark")
    [offered] = kim.call("GET", "/recommendations")["results"]
    assert (offered["key"], offered["value"]) == ("colorScheme", "high-contrast")
    assert kim.request("GET", "/preferences/ui/colorScheme").status_code == 404
    kim.call("DELETE", f"/recommendations/{offered['id']}")
    put(kim, "light")
    put(kim, "dark")
    assert kim.call("GET", "/recommendations")["results"] == []


def test_an_unchanged_list_is_not_sent_again(kim):
    put(kim, "dark")
    held = {"If-None-Match": kim.request("GET", "/preferences")["ETag"]}
    kim.say("I keep bees")
    assert kim.request("GET", "/preferences", **held).status_code == 304
    put(kim, "light")
    assert kim.request("GET", "/preferences", **held).status_code == 200


@pytest.mark.parametrize("route", ["/preferences", THEME])
def test_two_devices_do_not_overwrite_each_other(kim, route):
    put(kim, "dark")
    held = {"If-Match": kim.request("GET", route)["ETag"]}
    assert kim.request("PUT", THEME, {"value": "light"}, **held).status_code == 200
    assert kim.request("PUT", THEME, {"value": "auto"}, **held).status_code == 412
    assert kim.request("DELETE", THEME, **held).status_code == 412
    assert kim.call("GET", THEME)["value"] == "light"


def test_a_write_fails_on_a_weak_tag_or_where_it_wanted_no_value_set(kim):
    def put(**headers):
        return kim.request("PUT", "/preferences/ui/theme", {"value": "dark"}, **headers)

    first, second = (put(**{"If-None-Match": "*"}) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 412)
    assert [put(**{"If-Match": mark + first["ETag"]}).status_code for mark in ("W/", "")] == [412, 200]
