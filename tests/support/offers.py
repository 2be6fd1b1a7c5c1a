"""One host's price for a model."""

from datetime import UTC, datetime

from scoring.catalogue.entries import Price


def offer(provider, price_in, price_out, cache_read=None, **facts):
    seen = datetime(2026, 12, 1, tzinfo=UTC)
    return Price(price_in, price_out, cache_read, provider, "models_dev", "", seen, **facts)
