import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.text.durations import DAY, HOUR, MINUTE, read, show
from bot.text.refusal import Refusal


@pytest.mark.parametrize(
    ("seconds", "spellings"),
    [
        (
            90 * MINUTE,
            ["90m", "1h30", "1H30M", "1,5 h", "1 1/2 hours", "1 hr. and 30 mins.", "ninety minutes"],
        ),
        (
            DAY,
            [
                "24-hour",
                "twenty-four hours",
                "once a day",
                "once per day",
                "once daily",
                "Every day",
                "２４ｈ",
            ],
        ),
        (2 * DAY, ["2880 minutes", "every two days", "once every 48 hours", "every other day"]),
        (12 * HOUR, ["half a day", "0.5d", ".5 days", "0.500 days"]),
        (7 * DAY, ["weekly", "a week", "1w"]),
    ],
)
def test_lengths_as_people_type_them(seconds, spellings):
    assert {typed: read(typed) for typed in spellings} == dict.fromkeys(spellings, seconds)


@pytest.mark.parametrize(
    "typed",
    [
        "2 per day", "two a week", "2 a day", "2/day", "2x day", "twice a day", "2 daily", "3 each week",
        "2 every day", "2 hours a day", "1 day per week", "2 days each", "an hour and a half", "1-2 days",
        "one and a half hours", "2 half days", "2 days 12", "1 day or 2 hours", "days", "24", "1:30", "8pm",
        "daily at 18h", "every second day", "not daily", "2 880 minutes", "1 day -2 hours", "1mo", "once 2h",
    ],
)  # fmt: skip
def test_no_word_is_dropped_to_make_a_length(typed):
    assert read(typed) is None


@pytest.mark.parametrize(
    ("typed", "why"),
    [("2,880 minutes", "thousands"), ("1.440m", "thousands"), ("2,880", "thousands"), ("1M", "or months")],
)
def test_what_has_two_readings_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read(typed)


@given(st.integers(1, 14 * DAY))
def test_a_shown_length_reads_back(seconds):
    assert read(show(seconds)) == seconds
