from itertools import product

import pytest

from profiles.language.compare import Verdict, compare, stance
from tests.language.claims import claim

PAIRS = {
    Verdict.SAME: [
        ("I love hiking", "I really enjoy going hiking"),
        ("I live in Oslo", "User lives in Oslo"),
        ("我喜欢喝咖啡", "我很爱喝咖啡"),
    ],
    Verdict.REPLACES: [
        ("I live in Berlin", "I live in Munich"),
        ("I like coffee", "I don't like coffee"),
        ("My name is Sam", "My name is Samira"),
        ("I'm 34", "I just turned 35"),
        ("My favourite colour is red", "My favorite color is green"),
        ("I work at Brill", "I no longer work at Brill"),
        ("I play tennis on Sundays", "I gave up tennis"),
        ("I use Vim", "I switched from Vim to Emacs"),
        ("I'm a teacher", "I'm a nurse now"),
        ("I live in Oslo", "I used to live in Oslo"),
        ("I prefer cats to dogs", "I prefer dogs to cats"),
        ("我每天抽烟", "我戒烟了"),
        ("我在青禾书店上班", "我跳槽到白鹭科技了"),
    ],
    Verdict.COMPATIBLE: [
        ("I'm allergic to peanuts", "I'm allergic to shellfish"),
        ("I'm allergic to peanuts", "My sister is allergic to peanuts"),
        ("I'm allergic to peanuts", "I don't eat peanuts anymore"),
        ("I love cheese", "I don't like blue cheese"),
        ("I live in Oslo", "I live in a small flat"),
        ("I live in Oslo", "I live in Norway"),
        ("I work at Brill", "I also work at Fennel"),
        ("I work at Brill", "I'm a student at Fennel College"),
        ("I'm a second-year law student at Fennel College", "I work at Brill"),
        ("I drink coffee", "I don't drink coffee at night"),
        ("I love playing football", "I hate watching football"),
        ("我喜欢猫", "我喜欢狗"),
    ],
    Verdict.UNSURE: [
        ("I'm a teacher", "I'm a nurse"),
        ("I love blue cheese", "I hate cheese"),
        ("My sister lives in Porto", "My sister lives in Rome"),
    ],
}


@pytest.mark.parametrize(
    ("old", "new", "verdict"), [(*pair, verdict) for verdict, pairs in PAIRS.items() for pair in pairs]
)
def test_verdict(old, new, verdict):
    assert compare(claim(new), claim(old)) == verdict


def test_a_correction_replaces_only_the_latest_of_its_kind():
    new, old = claim("Actually I prefer tea"), claim("I like coffee")
    assert compare(new, old, old_is_latest=True) == Verdict.REPLACES
    assert compare(new, old, old_is_latest=False) == Verdict.COMPATIBLE


def test_a_correction_never_costs_an_allergy():
    new, old = claim("Actually I'm allergic to eggs"), claim("I'm allergic to nuts")
    assert compare(new, old, old_is_latest=True) == Verdict.UNSURE


def test_claims_of_one_stance_never_clash():
    texts = {text for pairs in PAIRS.values() for pair in pairs for text in pair}
    claims = [claim(marker + text) for text in texts for marker in ("", "Actually, ")]
    alike = [(new, old) for new, old in product(claims, claims) if stance(new) and stance(new) == stance(old)]
    assert len(alike) > 500
    for new, old in alike:
        is_twin = new.wording == old.wording or new.terms == old.terms
        assert compare(new, old) in ({Verdict.SAME, Verdict.COMPATIBLE} if is_twin else {Verdict.COMPATIBLE})
