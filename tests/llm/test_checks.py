import pytest

from profiles.language.clauses import split
from profiles.llm.checks import check_claim, check_wording
from profiles.llm.interface import Dropped


def failed(check, *arguments):
    try:
        check(*arguments)
    except Dropped as dropped:
        return dropped.check
    return None


@pytest.mark.parametrize(
    ("said", "claim", "check"),
    [
        ("Which trails would suit my labrador?", "I have a labrador", None),
        ("Can you make it shorter?", "I prefer shorter answers", None),
        ("Why does my Docker build hang?", "I use Docker", None),
        ("My dog needs a walk. He is called Rex.", "My dog is called Rex", None),
        ("My dog needs a walk. He doesn't like rain.", "My dog doesn't like rain", None),
        ("What should my sister see in Rome?", "I have a sister", None),
        ("哪些步道适合我的拉布拉多？", "我养拉布拉多", None),
        ("哪些步道适合我的拉布拉多？", "I have a labrador", "language"),
        ("哪些步道适合我的拉布拉多？", "我养金毛", "meaning"),
        ("我不吃香菜", "我喜欢香菜", "negation"),
        ("I live in Berlin", "I live in Munich", "names"),
        ("I live in Berlin", "i live in munich", "meaning"),
        ("My 2 cats fight", "I have 3 cats", "numbers"),
        ("My two cats fight", "I have three cats", "meaning"),
        ("I don't eat meat", "I eat meat", "negation"),
        ("I hate jazz", "I love jazz", "negation"),
        ("Play some jazz", "I don't like jazz", "negation"),
        ("I used to smoke", "I smoke", "negation"),
        ("I quit smoking", "I smoke", "negation"),
        ("My sister is vegan", "I am vegan", "subject"),
        ("Tell me about jazz", "Jazz", "subject"),
        ("What is the weather in Paris?", "I live in Paris", "meaning"),
        ("Am I allergic to nuts?", "I am allergic to nuts", "meaning"),
        ("I love it", "I love it", "meaning"),
        ("I forget my password. hunter2!x", "My password is hunter2!x", "secret"),
    ],
)
def test_a_claim_must_be_supported(said, claim, check):
    assert failed(check_claim, claim, split(said).clauses) == check


@pytest.mark.parametrize(
    ("sources", "wording", "check"),
    [
        (["I like tea", "I don't like coffee"], "I like tea but not coffee", None),
        (["I like tea", "I don't like coffee"], "I like tea and don't like coffee", None),
        (["I like tea", "I don't like coffee"], "I like tea and coffee", "negation"),
        (["I like tea", "I don't like coffee"], "I like coffee but not tea", "negation"),
        (["I like tea", "I like cocoa"], "I like tea", "meaning"),
        (["I like tea", "I like cocoa"], "I like tea, cocoa and gin", "meaning"),
        (["I have 2 cats", "I have 3 dogs"], "I have 2 cats and 3 dogs", None),
        (["I have 2 cats", "I have 3 dogs"], "I have cats and dogs", "numbers"),
        (["I have 2 cats", "I have 3 dogs"], "I have 3 cats and 2 dogs", "meaning"),
        (["I write Go", "I write Rust"], "I write Rust", "names"),
        (["我喜欢爬山", "我喜欢游泳"], "我喜欢爬山和游泳", None),
        (["我喜欢爬山", "我喜欢游泳"], "I like hiking and swimming", "language"),
    ],
)
def test_a_wording_must_keep_its_sources(sources, wording, check):
    assert failed(check_wording, wording, sources) == check
