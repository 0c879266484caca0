import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.language.secrets import MARKER, SecretFilter, without_secrets

# All invented, or published specimens. Tokens are joined here so that no scanner takes them for real ones.
SECRETS = [
    ("my password is plum-42-otter", "plum-42-otter", "password"),
    ("The wifi password for the office is Sunny.Day9, thanks", "Sunny.Day9", "password"),
    ("my passphrase is correct horse battery staple", "horse battery staple", "password"),
    ("I changed my password to marigold", "marigold", "password"),
    ("Tulip!2931 is my email password", "Tulip!2931", "password"),
    ('{"db_password": "s3cret pass"}', "s3cret pass", "password"),
    ("login: ana / Maple77fern", "Maple77fern", "password"),
    ("我的邮箱密码是qiu8823tian，别忘了", "qiu8823tian", "password"),
    ("我把密碼改成了ａｂｃ１２３４５", "ａｂｃ１２３４５", "password"),
    ("口令是芝麻开门", "芝麻开门", "password"),
    ("My PIN is 4829", "4829", "pin"),
    ("the door code's 77 31 90", "77 31 90", "pin"),
    ("验证码是582913", "582913", "pin"),
    ("use " + "sk-" + "proj-a1B2c3D4e5F6g7H8i9J0", "a1B2c3D4e5F6", "api_key"),
    ("ghp" + "_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8", "a1B2c3D4e5F6", "api_key"),
    ("AKIA" + "IOSFODNN7EXAMPLE", "IOSFODNN7", "api_key"),
    ("Authorization: Bearer abc123def456ghi", "abc123def456ghi", "api_key"),
    ("it is Zq81mTx40LpWv93KdYh27RbN", "Zq81mTx40", "api_key"),
    ("-----BEGIN RSA " + "PRIVATE KEY-----\nMIIEow\nabcdef\n-----END RSA PRIVATE KEY-----", "MIIEow", "private_key"),
    ("redis://:p@ss99@cache.example.com/0", "ss99", "url_credentials"),
    ("4111-1111-1111-1111", "1111", "card_number"),
    ("charge 3782 822463 10005 please", "822463", "card_number"),
    ("卡号６２２２０２１２３４５６７８９０１２３", "６２２２０２", "card_number"),
    ("pay to GB82 WEST 1234 5698 7654 32", "7654", "iban"),
    ("078-05-1120", "1120", "national_id"),
    ("号码11010519491231002X请记住", "19491231", "national_id"),
    ("my passport number is X1234567", "1234567", "passport_number"),
    ("护照号是E12345678", "12345678", "passport_number"),
    ("my driver's licence is D123-4567-8901", "4567", "licence_number"),
]
ORDINARY = [
    "I use a password manager called Bitwarden.",
    "My password is too short, I know.",
    "I keep forgetting my passwords.",
    "I'm vegan and I was born in 1987.",
    "My passport expires on 2031-04-12.",
    "Call me on +44 20 7946 0958.",
    "The ISBN is 9780306406157.",
    "AbstractSingletonProxyFactoryBean2Test is my least favourite class.",
    "See https://example.com/a/long/path/to/the-2024-annual-report",
    "我用密码管理器，我的密码是很长的。",
]


@pytest.mark.parametrize(("text", "secret", "kind"), SECRETS)
def test_a_secret_is_dropped_and_its_kind_named(text, secret, kind):
    secrets = SecretFilter()
    cleaned = secrets.text(text)
    assert secret not in cleaned
    assert MARKER in cleaned
    assert secrets.dropped == [kind]


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_stays(text):
    assert without_secrets(text) == text


def test_the_words_around_a_secret_stay_as_written():
    assert without_secrets("我叫林小滿，密碼是abc12345，住在蘇州") == f"我叫林小滿，密碼是{MARKER}，住在蘇州"


def test_json_loses_secrets_in_names_values_and_numbers():
    data = {"userPassword": "otter", "card": 4111111111111111, "4111 1111 1111 1111": [{"note": "PIN is 4829"}], "n": 7}
    assert SecretFilter().data(data) == {
        "userPassword": MARKER,
        "card": MARKER,
        MARKER: [{"note": f"PIN is {MARKER}"}],
        "n": 7,
    }


@given(st.sampled_from(SECRETS), st.sampled_from(ORDINARY), st.sampled_from(ORDINARY))
def test_a_secret_is_found_wherever_it_stands(case, before, after):
    text, secret, _ = case
    cleaned = without_secrets(f"{before}\n{text}\n{after}")
    assert secret not in cleaned
    assert cleaned.startswith(before)
    assert cleaned.endswith(after)
