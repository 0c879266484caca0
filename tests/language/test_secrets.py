import random
import re
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.language.secrets import MARKER, SecretFilter, for_digest, without_secrets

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


# What is between « and » is dropped, and all the rest stays.
MARKED = [
    "mysql -u root -p«tulip» shop",
    "mysqldump -h db -uroot -p«'two words'» shop > out.sql",
    "mysql -u root -p shop",
    "mysql -P3306 -h db",
    "mariadb --password=«tulip» -e 'select 1'",
    "wget --http-password «tulip» example.com",
    "curl -u ana:«tulip» https://example.com",
    "curl -sS --user ana:«Tulip99» example.com",
    "curl -H 'X-Auth-Token: «tuliptulip»' example.com",
    "sshpass -p «tulip» ssh -p 22 ana@example.com",
    "redis-cli -h cache -p 6379 -a «tulip» ping",
    "PGPASSWORD=«tulip» psql -p 5432",
    "MYSQL_PWD=«tulip1» mysql",
    "export SHOP_TOKEN=«tulip»",
    "export STRIPE_KEY=«tulip»",
    "deploy --token $SHOP_TOKEN",
    "docker login -u ana -p «tulip» registry.example.com",
    "echo «tulip» | docker login -u ana --password-stdin",
    "echo «tulip» | sudo -S ls",
    "mongosh -u ana -p «tulip»",
    "sqlcmd -U sa -P «tulip»",
    "ldapsearch -D cn=admin -w «tulip»",
    "smbclient //host/share -U ana%«tulip»",
    "openssl rsa -passin pass:«tulip»",
    "keytool -list -storepass «changeit»",
    "CREATE USER ana IDENTIFIED BY «'tulip'»",
    "kubectl --token=«tulip» get pods",
    "aws configure set aws_secret_access_key «tulip»",
    "帮我看看mysql -uroot -p«tulip»为什么连不上",
    "ssh -p 22 ana@example.com",
    "mkdir -p src/app && cp -p a b",
    "docker run -p 8080:80 -u 1000:1000 nginx",
    "docker run --name mysql -p3306:3306 mysql",
    "What does the --password flag do?",
    "Set max_tokens=500 and sort_key=name",
    "I changed my password from «tulip» to «marigold»",
    "My password was «Tulip1», now it's «Fern22»",
    "my password used to be «tulip» but now it is «marigold»",
    "old password: «Tulip1» new: «Fern22»",
    "I reset my password, the old one was «tulip» and the new one is «marigold»",
    "password: «Tulip1» -> «Fern22»",
    "changed my PIN from «4829» to «7713»",
    "The door code was «4829», now it's «7713»",
    "I changed my password from time to time",
    "I changed my password and now it is stronger",
    "I reset my password and now it's working",
    "密码从«tulip1»改成了«fern22»",
    "密码原来是«tulip1»，现在是«fern22»",
    "我换密码了，旧的«tulip1»，新的«fern22»",
    "My one-time code is «482913»",
    "the SMS code they gave me was «482 913»",
    "2FA code: «482913»",
    "The code you texted me is «482913»",
    "they sent me a code, «482913»",
    "«482913» is your sign-in code",
    "my authenticator shows «482913»",
    "the OTP I got just now is «482913»",
    "login code is «K7Q2ZP»",
    "The SMS code expires after 300 seconds",
    "短信里的验证码我收到了，是«482913»",
    "动态码«482913»",
    "«482913»是我的验证码",
    "动态码300秒后过期",
    "My backup codes are «1234 5678, 2345 6789 and 3456 7890»",
    "recovery codes:\n«a1b2c-3d4e5\nf6g7h-8i9j0»\nI keep bees",
    "Backup codes for GitHub:\n1. «48291377\n2. 77134829»",
    "I printed my backup codes in 2021",
    "I keep my recovery codes in a fire-proof box",
    "备用码：«48291377、77134829、12094455»",
    "The code for the front gate is «4829#»",
    "lockbox is «4829»",
    "the key safe by the back door is «4829»",
    "To open the garage, use «4829»",
    "the gate opens with «4829»",
    "Punch in «4829» at the side door",
    "«4829» opens the shed",
    "my gym locker combo is «12-34-56»",
    "Our alarm code, if you need it, is «4829»",
    "The key is in the lockbox, code «4829»",
    "door code is «four eight two nine»",
    "building entry code «C4829»",
    "My locker is 214",
    "My alarm is 0630 on weekdays",
    "I fly from gate 214",
    "We changed the door code in 2021",
    "The building code is from 1997",
    "I write security code for 300 users",
    "小区门禁是«4829»",
    "钥匙盒的码是«4829»",
    "进门按«4829#»",
    "输«4829»就能开门",
    "我的储物柜是214号",
    "I live in Kochi, PIN code 682001",
    "My address is 12 MG Road, Bengaluru, PIN 560001",
    "My pin code is 411001, in Pune",
    "The pin code for my area is 560034",
    "I live in Pune and my PIN is «482913»",
    "I live in Pune and my ATM pin code is «482913»",
    "My PIN code is «482913»",
    "My zip code is 94110",
    "It's pine, 180 cm",
    "The error code I got is 4012",
    "The discount code they sent is 48291",
    "我的邮编是100080",
    "验证码收不到，错误码是4012",
]
ANSWERS = {
    "What's your password?": [
        "«marigold»",
        "  «Tulip!2931»\n",
        "«correct horse battery staple»",
        "«the purple otter sings»",
        "sure, it's «marigold»",
        "«marigold», and I'm vegan",
        "I think it's «marigold» but I'm not sure",
        "try «marigold»",
        "«marigold» I think",
        "ok «marigold»",
        "I don't remember, maybe «marigold»",
        "I always go for «Tulip99» on these sites",
        "«password»",
        "«iloveyou»",
        "I use a password manager",
        "I use Dashlane",
        "I use «marigold»",
        "i set it as «marigold»",
        "my password? «marigold»",
        "Keep answers short please",
        "no idea",
        "I forgot it",
        "I'd rather not say",
        "why do you need it?",
        "It's in Bitwarden",
        "I use 1Password",
        "My wife knows",
        "not sure",
        "I'm vegan",
        "can't remember",
        "Send a link to ana@example.com",
        "[removed]",
        "it's too long",
    ],
    "Please enter the **Wi-Fi password** to continue.": ["«marigold»"],
    "Thanks. And your passphrase?": ["«plum otter lantern»"],
    "What would you like your new password to be?": ["make it «marigold»"],
    "I can log in with your password. What is it?": ["«marigold»"],
    "Is there a gate code?": ["yes «4471»"],
    "You need a strong password. What city are you in?": ["Leeds"],
    "What makes a password strong is length. What do you do?": ["Nurse"],
    "Password:": ["«marigold»"],
    "Could you confirm your PIN?": [
        "«4829»",
        "it's «48 29», thanks",
        "«four eight two nine»",
        "no idea",
        "I set it in 2019",
    ],
    "I've sent a 6-digit code to your phone.": [
        "«482913»",
        "got it, «482 913»",
        "«K7Q2ZP»",
        "Nothing came",
        "I get error 4012",
    ],
    "What's the code for the gate?": ["«4829#»"],
    "What's the code?": ["«482913»", "it's «K7Q2ZP»", "x = 1024", "the discount code is SAVE20"],
    "Can you paste your API key?": ["«abcd1234efgh»", "here: «abcd1234efgh»", "«tuliptuliptulip»", "I don't have one"],
    "What's your card number?": ["«5500 1234 12»", "«5500123412», «04/29 123»", "the Visa"],
    "请输入您的密码": [
        "«marigold»",
        "«芝麻开门»",
        "应该是«芝麻开门»吧",
        "好的，«marigold»",
        "我记得是«qiu8823»，我住在杭州",
        "不知道",
        "忘了",
        "我用密码管理器",
    ],
    "你家WiFi密码是多少？": ["«88886666»"],
    "麻烦把验证码发我一下": ["«482913»", "收到了，是«482913»", "«四八二九一三»", "没收到"],
    "请提供银行卡号": ["«6222 0212 34»"],
    "What's your zip code?": ["94110"],
    "What's your postal code?": ["560001"],
    "What is the area code?": ["415"],
    "What's the error code?": ["4012"],
    "Do you have a discount code?": ["SAVE20"],
    "An error should appear. What's the code?": ["4012"],
    "What's your delivery address and PIN code?": ["12 MG Road, 560001"],
    "Which password manager do you use?": ["Dashlane"],
    "Never share your password. Any allergies?": ["walnuts"],
    "I've reset your password. Where do you live?": ["Porto"],
    "Forgot your password?": ["yes", "totally"],
    "What key is the song in?": ["F#m7"],
    "Any drug allergies?": ["penicillin"],
    "你的邮编是多少？": ["100080"],
    "错误码是什么？": ["4012"],
    "你用什么密码管理器？": ["Dashlane"],
    "请勿提供密码。你对什么过敏？": ["花生"],
}


def as_typed(marked):
    return re.sub("[«»]", "", marked)


def as_kept(marked):
    return re.sub("«[^»]*»", MARKER, marked)


@pytest.mark.parametrize("marked", MARKED)
def test_commands_changes_and_codes(marked):
    assert without_secrets(as_typed(marked)) == as_kept(marked)
    assert without_secrets(as_kept(marked)) == as_kept(marked)


@pytest.mark.parametrize(("question", "marked"), [(asked, each) for asked in ANSWERS for each in ANSWERS[asked]])
def test_an_answer_is_read_by_its_question(question, marked):
    secrets = SecretFilter()
    assert secrets.answer(as_typed(marked), question=question) == as_kept(marked)
    assert bool(secrets.dropped) == ("«" in marked)


@pytest.mark.parametrize(
    ("text", "known_by"),
    [
        ("My PIN is 4829 and the lockbox is 7713", f"My PIN is {MARKER} and the lockbox is 7713"),
        ("I live in Kochi, PIN code 682001", f"I live in Kochi, PIN code {MARKER}"),
    ],
)
def test_what_a_turn_is_known_by_does_not_change(text, known_by):
    assert for_digest(text) == known_by


def test_an_answer_is_dropped_where_a_later_turn_repeats_it():
    secrets = SecretFilter()
    secrets.answer("marigold", question="What's your password?")
    assert secrets.answer("marigold failed. I grow marigolds", question="") == f"{MARKER} failed. I grow marigolds"


@pytest.mark.parametrize("stray", "\0\u200b\ufffd")
@pytest.mark.parametrize("text", ["my password is{}plum-42-otter", "my{}password is plum{}-42-otter", "PIN:{}4829"])
def test_a_stray_character_does_not_hide_a_secret(text, stray):
    kept = without_secrets(text.replace("{}", stray))
    assert MARKER in kept
    assert not re.search("plum|otter|4829", kept)


def test_no_part_of_a_uuid_or_a_hash_is_taken_for_a_number():
    chance = random.Random(0)
    ids = [uuid.UUID(int=chance.getrandbits(128), version=4) for _ in range(300)]
    texts = [text for each in ids for text in (str(each), each.hex, f"see order {str(each).upper()}.", each.hex * 2)]
    assert [text for text in texts if SecretFilter().data({"reference": text}) != {"reference": text}] == []


@pytest.mark.parametrize("text", ["api_key={}", "my password is {}", "{} and pay to DE89370400440532013000"])
def test_a_uuid_hides_no_secret(text):
    cleaned = without_secrets(text.format("985b4a8a-fc89-4a4c-94f5-2ea340672efb"))
    assert cleaned.endswith("[removed]")
