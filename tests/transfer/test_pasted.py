import pytest


@pytest.mark.parametrize(
    ("body", "texts"),
    [
        ("Likes oolong tea\niPhone user\nvegan\n", ["Likes oolong tea", "iPhone user", "vegan"]),
        (
            "1. User works as a nurse at the hospital in\nTromsø.\n",
            ["User works as a nurse at the hospital in Tromsø."],
        ),
        ("- Likes tea\n- Keeps bees\n", ["Keeps bees", "Likes tea"]),
    ],
)
def test_only_a_wrapped_line_joins_the_one_before(kim, body, texts):
    kim.call("POST", "/import", body.encode())
    assert kim.texts() == texts


def test_a_table_is_not_taken_for_a_list(kim):
    assert kim.request("POST", "/import", b"text,kind,status\nI like tea,fact,paused\n").status_code == 400
    assert kim.texts("all") == []
