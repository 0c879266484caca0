import pytest

from profiles.language.compare import Verdict, compare, stance
from tests.language.claims import claim

PAIRS = {
    Verdict.REPLACES: [
        ("I work at Brill", "Got laid off"),
        ("I work at Brill", "I was laid off today, along with my team"),
        ("我在青禾书店上班", "上周被裁了"),
        ("I work at Brill", "I just quit my job"),
        ("I work at Brill", "I was laid off last week (2026-03)"),
        ("I started at Brill", "I left my job at Brill"),
        ("I work at Brill", "Sadly, they fired me"),
        ("I'm unemployed", "I got a job at Brill"),
        ("I'm a student at Leeds", "I graduated from Leeds"),
        ("I don't have any pets", "I adopted a kitten"),
        ("I'm single", "I have a girlfriend now"),
        ("I don't have kids", "I became a dad"),
        ("我在青禾书店上班", "我上个月辞职了 (2026-02)"),
        ("我在青禾大学读书", "我从青禾大学毕业了"),
        ("我养了一只橘猫", "我家猫昨天去世了"),
        ("我没有宠物", "我领养了一只小狗"),
        ("我有女朋友", "我和女朋友分手了"),
        ("I work at Brill", "我退休了"),
        ("I have a girlfriend", "I was dumped today"),
    ],
    Verdict.UNSURE: [
        ("I work as a nurse", "I'm retired now"),
        ("I drive a Honda", "I don't have a car anymore"),
        ("I don't own a car", "I bought my first car"),
        ("I have a cat called Miso", "My cat Miso passed away"),
        ("User has a dog", "We had to put our dog down"),
        ("I have a boyfriend", "My boyfriend and I broke up"),
        ("I live alone", "I moved in with my partner"),
        ("I'm six months pregnant", "I gave birth yesterday"),
        ("我一个人住", "我这周搬去和男朋友一起住了"),
        ("I have two cats", "My cat died"),
        ("I have a cat and a dog", "My cat died"),
        ("I work at Brill", "I quit my job last year"),
        ("I started at Brill", "I quit my job"),
        ("I work as a designer", "I lost my job"),
        ("I'm a painter", "I'm retired"),
        ("我养了两只猫", "我的猫去世了"),
    ],
    Verdict.COMPATIBLE: [
        ("I have a dog", "My cat died"),
        ("I have a cat called Miso", "My cat Tofu died"),
        ("I have a cat", "My cat nearly died"),
        ("I have a cat", "My neighbour's cat died"),
        ("My sister works at Brill", "I quit my job"),
        ("I work at Brill", "My sister quit her job"),
        ("I work at Brill", "I didn't quit my job"),
        ("I work at Brill", "I quit my job at Fennel"),
        ("I work at Brill", "I lost my job in 2009"),
        ("I work at Brill", "I retired my old laptop"),
        ("I'm unemployed", "Works for me"),
        ("I used to work at Brill", "I'm retired"),
        ("I'm a retired nurse", "I'm retired"),
        ("I'm a student at Leeds", "I graduated from York"),
        ("I'm a student at Leeds", "I quit my job"),
        ("I drive a Honda", "I sold my car's roof rack"),
        ("My cat died", "I have a cat now"),
        ("我养了一只狗", "我的猫去世了"),
        ("我在青禾书店上班", "我室友被裁了"),
        ("我在青禾大学读书", "我从驾校毕业了"),
        ("I work at Brill", "I was unemployed"),
        ("I have a girlfriend", "I was single"),
        ("I'm unemployed", "I was working at Brill"),
        ("I live alone", "I live with my dog"),
        ("I live with my cat", "I live alone"),
        ("我一个人住", "我和猫一起住"),
    ],
}


@pytest.mark.parametrize(
    ("old", "new", "verdict"), [(*pair, verdict) for verdict, pairs in PAIRS.items() for pair in pairs]
)
def test_verdict(old, new, verdict):
    assert compare(claim(new), claim(old)) == verdict


def test_an_ending_has_no_stance_that_would_hide_it_from_consolidation():
    assert [new for _old, new in PAIRS[Verdict.REPLACES] if stance(claim(new))] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I work at Brill", "I'm out of work today"),
        ("I live with my wife", "I'm living alone this week"),
        ("我在青禾书店上班", "我今天不上班了"),
        ("我在青禾书店上班", "我这周没工作"),
        ("我和父母一起住", "我这周一个人住"),
    ],
)
def test_a_passing_state_replaces_nothing_even_if_it_is_stored(old, new):
    assert compare(claim(new), claim(old)) in (Verdict.COMPATIBLE, Verdict.UNSURE)
