from datetime import date

import pytest

from profiles.language.dates import dated, last_day

WEDNESDAY = date(2026, 3, 4)
MEANT = {
    "2026-03-01": ["我大前天搬家了", "three days ago", "三天之前", "last Sunday", "上周日", "上个礼拜天"],
    "2026-03-02": ["I moved the day before yesterday", "the night before last", "我前天辞职了", "前晚", "这周一入职"],
    "2026-03-03": ["yesterday morning", "I fell last night", "I quit last Tuesday", "this past Tues", "昨晚", "昨天"],
    "2026-03-04": ["today", "I quit this morning", "tonight", "this Wednesday", "今早", "今天", "本周三"],
    "2026-03-05": ["tomorrow night", "next Thursday", "明晚", "明天", "this week on Thursday"],
    "2026-03-06": ["I start the day after tomorrow", "day after tmrw", "this Friday", "后天", "in two days' time"],
    "2026-03-07": ["我大后天入职", "我大後天入職", "3 days from now", "this coming Saturday"],
    "2026-03-10": ["I start next Tuesday", "Tuesday next week", "我下周二入职", "下个星期二", "下周2"],
    "2026-03-11": ["next Wednesday"],
    "2026-03-12": ["next week on Thursday", "下周四"],
    "2026-03-20": ["下下周五"],
    "2026-02-17": ["十五天前", "上上周二"],
    "2026-02-24": ["on Tuesday last week", "last week, on Tuesday", "上週二"],
    "2026-02-25": ["last Wednesday", "我上周三辞职了"],
    "2026-01": ["我上上个月搬家了", "the month before last", "两个月前"],
    "2026-02": ["last month", "上个月", "我上周一直在加班", "我上周三次迟到", "上周天气很差"],
    "2026-03": ["this month", "我下周一定去", "a week from today"],
    "2026-05": ["下下个月", "the month after next"],
    "2023": ["大前年"],
    "2024": ["前年", "the year before last"],
    "2025": ["去年", "a year ago today"],
    "2028": ["后年"],
}
UNPINNED = [
    *("I swim every Tuesday", "We meet on the last Friday of the month", "It was my last night in Rome"),
    *("I am away for the next week", "this Monday", "I may get a second cat", "My son sat the exam"),
    *("我每周三游泳", "我以前天天跑步", "我目前天天加班", "我如今天天跑步", "这是后天养成的", "我2019年前住在北京"),
]


@pytest.mark.parametrize(("text", "meant"), [(text, meant) for meant, texts in MEANT.items() for text in texts])
def test_a_relative_date_is_pinned(text, meant):
    assert dated(text, WEDNESDAY) == f"{text} ({meant})"


@pytest.mark.parametrize("text", UNPINNED)
def test_what_names_no_one_date_stays(text):
    assert dated(text, WEDNESDAY) == text


def test_a_week_ends_on_sunday():
    assert dated("下周一", date(2026, 3, 8)) == "下周一 (2026-03-09)"
    assert dated("上周日", date(2026, 3, 8)) == "上周日 (2026-03-01)"


@pytest.mark.parametrize(
    ("lasts", "last"),
    [
        ("this month", "2026-03-31"),
        ("for six weeks", "2026-04-15"),
        ("for another month", "2026-04-04"),
        ("until Friday", "2026-03-06"),
        ("until Wednesday", "2026-03-11"),
        ("till the 2nd", "2026-04-02"),
        ("until the 3rd of May", "2026-05-03"),
        ("until the end of February", "2027-02-28"),
        ("for the rest of the year", "2026-12-31"),
        ("through 2028", "2028-12-31"),
        ("for a few days", "2026-03-11"),
        ("接下来三个月", "2026-06-04"),
        ("到下周五", "2026-03-13"),
        ("到六月底", "2026-06-30"),
        ("年底之前", "2026-12-31"),
        *((words, None) for words in ("until the baby comes", "for twenty-four weeks", "一个半月", "until 2020")),
    ],
)
def test_the_last_day_of_a_while(lasts, last):
    assert last_day(lasts, date(2026, 3, 4)) == (last and date.fromisoformat(last))
