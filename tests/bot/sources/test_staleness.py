from datetime import date, timedelta

import pytest

from bot.config.loading import load_config
from bot.config.sources import SourceKind
from bot.sources.status import SourceStatus

TODAY = date(2026, 12, 1)


@pytest.mark.parametrize(
    ("days_over", "stale_boards", "is_stale"),
    [((), 0, False), ((0,), 0, False), ((0, 1), 1, False), ((1, 2), 2, True)],
)
def test_a_source_is_stale_once_all_its_boards_are(days_over, stale_boards, is_stale):
    config = load_config(None)
    dates = {str(n): TODAY - timedelta(days=config.bot.stale_after_days + n) for n in days_over}
    status = SourceStatus(
        "a", "A", "", "", SourceKind.SCORES, None, 1, dates, None, None, (), (), {}
    )
    assert status.stale_boards(TODAY, config) == stale_boards
    assert status.is_stale(TODAY, config) is is_stale
