"""Which of a family's models stand for it."""

from collections.abc import Sequence

from scoring.catalogue.entries import Catalogue, Model, later_releases
from scoring.families import Family
from scoring.rows import Row, rows_where


def members_on(catalogue: Catalogue, family: Family, ranked: Sequence[Row]) -> list[str]:
    """Best first. A current one that is not listed is stood in for by the last of its line."""
    known = catalogue.models
    members = {model for model in family.models if not known[model].retired}
    members = members & catalogue.obtainable or members
    found = [row.model for row in rows_where(ranked, members.__contains__)]
    if family.current[0] not in found:
        return found
    current, listed = set(family.current), set(found)

    def stands_in(model: str) -> bool:
        later = {release.id for release in later_releases(known[model], known)}
        return bool(later & current) and not later & listed

    return [model for model in found if model in current or stands_in(model)]


def current_members(catalogue: Catalogue, family: Family, ranked: Sequence[Row]) -> list[Model]:
    """Best first, a release with no score yet counting as good as the one that it replaces."""
    known = catalogue.models
    lines = (
        model.id
        for member in members_on(catalogue, family, ranked)
        for model in (known[member], *later_releases(known[member], known))
    )
    return [known[m] for m in dict.fromkeys((*lines, *family.current)) if m in family.current]
