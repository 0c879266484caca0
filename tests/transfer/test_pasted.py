import pytest

from tests.transfer.test_formats import items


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


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("Likes tea\nvegan.\nhas a cat", ["Likes tea", "vegan.", "has a cat"]),
        ("- Likes tea\nvegan", ["Likes tea", "vegan"]),
        ("Works as a nurse at the hospital in Ghent\nvegan", ["Works as a nurse at the hospital in Ghent", "vegan"]),
        ("Allergies:\npeanuts\n\nKeeps bees", ["Allergies: peanuts", "Keeps bees"]),
        ("Allergies\n\n- peanuts\n\n- figs\n\nKeeps bees.", ["Allergies: peanuts", "Allergies: figs", "Keeps bees."]),
        ("- Dislikes:\n  - jazz\n- Keeps bees", ["Dislikes: jazz", "Keeps bees"]),
        ("## My son\nAllergies:\n- figs\n## Work\n- nurse", ["My son: Allergies: figs", "Work: nurse"]),
        ("Here is what I remember about you:\n```\n[unknown] - Keeps bees\n```", ["Keeps bees"]),
        ("Never say this about me:\n- that I am old", ["Never say this about me: that I am old"]),
        ("Text, not calls\nKeeps bees", ["Text, not calls", "Keeps bees"]),
        ("[Project 2025] is late", ["[Project 2025] is late"]),
    ],
)
def test_each_line_is_a_memory_under_its_headings(file, expected):
    assert [note.text for note in items(file)] == expected


@pytest.mark.parametrize(
    "file",
    [
        "[March 2, 2025] Keeps bees",
        "(02.03.2025) Keeps bees",
        "2025-03-02T09:00:00Z: Keeps bees",
        "【2025年3月2日】Keeps bees",
        "\x1b[32m[2\xa0March\xa02025]\xa0-\xa0Keeps\xa0bees\x1b[0m",
        "[02/03/2025] Keeps bees\n[25/03/2025] Rows",
        "[03/02/2025] Keeps bees\n[03/25/2025] Rows",
        'My list,\n,\nDate,Memory\n2-Mar-25,"Keeps bees"',
        "| Memory | Date |\n|---|---|\n| Keeps bees | 2025/3/2 |",
        "```csv\nMemory\t\tCreated at\nKeeps bees\t\t2025-03-02 09:00\n```",
    ],
)
def test_a_date_is_read_however_it_is_written(file):
    first, *others = items(file)
    assert (first.text, str(first.said_at.date())) == ("Keeps bees", "2025-03-02")
    assert [note.text for note in others] in ([], ["Rows"])
