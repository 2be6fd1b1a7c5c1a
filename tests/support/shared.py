"""Real payloads and API specs, kept in a folder beside the checkout."""

from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared"
UPSTREAM = SHARED / "upstream"
UPSTREAM_EARLIER = SHARED / "upstream-earlier"
UPSTREAM_LATER = SHARED / "upstream-later"
UPSTREAM_WIDER = SHARED / "upstream-wider"

needs_shared = pytest.mark.skipif(
    not UPSTREAM.is_dir(), reason="../shared, which holds the real payloads and specs, is absent"
)
