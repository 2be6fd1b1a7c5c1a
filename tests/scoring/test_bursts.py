import random

import pytest

from scoring.bursts import DAY, HOUR, find_burst

NOW = 30 * DAY
REGULARS = [NOW - day * DAY for day in range(20, 10, -1)]


def spread(count, start, end):
    return [NOW - start + (start - end) * place // (count - 1) for place in range(count)]


@pytest.mark.parametrize(
    "mob",
    [[NOW] * 10, spread(200, 300, 0), spread(12, 5 * HOUR, 0), spread(28, 23 * HOUR, 0)],
    ids=["ten at once", "minutes", "hours", "a day"],
)
def test_a_burst_spans_all_who_came_with_it(mob):
    assert find_burst(REGULARS + mob, NOW)[:2] == (mob[0], mob[-1])


def test_small_waves_add_up():
    waves = [NOW - minutes * 60 for minutes in (40, 20, 0) for _ in range(4)]
    assert find_burst(REGULARS + waves, NOW)[:2] == (waves[0], NOW)


def test_someone_who_came_a_while_before_is_no_part_of_it():
    assert find_burst([*REGULARS, NOW - 1800, *[NOW] * 20], NOW).first_at == NOW


@pytest.mark.parametrize(
    "arrivals",
    [
        [],
        REGULARS + [NOW] * 9,
        [NOW] * 200,
        [NOW - DAY - HOUR] * 20 + [NOW] * 40,
        [NOW - 20 * DAY] + [NOW] * 40,
    ],
    ids=["nobody", "nine", "first day", "second day", "one person tried it"],
)
def test_no_burst(arrivals):
    assert find_burst(arrivals, NOW) is None


@pytest.mark.parametrize("daily", [1, 5, 30])
def test_a_chat_that_grows_steadily_has_none(daily):
    chance = random.Random(daily)
    arrivals = sorted(chance.randrange(NOW) for _ in range(30 * daily))
    assert not any(find_burst(arrivals[: seen + 1], now) for seen, now in enumerate(arrivals))
