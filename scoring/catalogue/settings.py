"""The config's catalogue section."""

from datetime import date
from typing import Literal

from scoring.settings import Count, Positive, Settings, Share


class MakerSettings(Settings):
    # The first words of its models' names, in the maker's own capitals.
    families: tuple[str, ...]
    # An empty list says "none", so the lists below may be left out.
    also: tuple[str, ...] = ()
    providers: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()
    habits: tuple[Literal["dates_rereleases", "ships_previews", "counts_point_zero"], ...] = ()


class NameSettings(Settings):
    hosts: tuple[str, ...]
    implied_family: dict[str, tuple[str, ...]]
    part_of_name: dict[str, tuple[str, ...]]
    moving: tuple[str, ...]
    systems: tuple[str, ...]


class StyleSettings(Settings):
    hyphenated: tuple[str, ...]
    hyphen_before_version: tuple[str, ...]
    joined_to_version: tuple[str, ...]
    respell: dict[str, str]


class PriceSettings(Settings):
    highest: Positive
    lowest_share_of_median: Share
    plan_providers: tuple[str, ...]
    not_listed: tuple[str, ...]
    lowest_share_of_makers: Share


class ReleaseSettings(Settings):
    same_build_days: Count
    rerelease_days: Count
    launch_days: Count


class CatalogueSettings(Settings):
    source_order: tuple[str, ...]
    open_weights: tuple[str, ...]
    closed_weights: tuple[str, ...]
    aliases: dict[str, str]
    released: dict[str, date]
    legacy: dict[str, bool]
    display_names: dict[str, str]
    makers: dict[str, MakerSettings]
    names: NameSettings
    style: StyleSettings
    releases: ReleaseSettings
    prices: PriceSettings
    products: dict[str, str]
    hosts: dict[str, tuple[str, ...]]
    maker_groups: dict[str, tuple[str, ...]]
