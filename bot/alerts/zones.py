"""Moved to bot.language.zones."""

from bot.language.zones import zone_of as zone_of
