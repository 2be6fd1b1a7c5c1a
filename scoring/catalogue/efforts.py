"""Showing every effort of a model, not only its highest."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from scoring.catalogue.choice import Candidate, choose
from scoring.catalogue.entries import Catalogue, Result
from scoring.catalogue.settings import CatalogueSettings
from scoring.identity.effort import rank, read_effort

UNLABELLED = "unlabelled"


def with_all_efforts(catalogue: Catalogue, settings: CatalogueSettings) -> Catalogue:
    """Each effort below a model's highest also becomes an entry, `<model id>@<effort>`.

    The plain id keeps its chosen rows. One that was run at a lower effort then appears under
    both ids, so that the lower effort's entry has all of its results.
    """
    by_model = defaultdict(list)
    for place, result in enumerate(catalogue.results):
        if result.model and not result.left_out and not catalogue.models[result.model].medium:
            effort = read_effort((result.effort or "").split("-"))
            entry = f"{result.model}@{result.effort or UNLABELLED}"
            by_model[result.model].append(Candidate(place, entry, result.row, effort))

    models, lower = dict(catalogue.models), []
    for model, candidates in by_model.items():
        chosen = [candidate for candidate in candidates if catalogue.results[candidate.place].used]
        highest = max((rank(candidate.effort), candidate.model) for candidate in chosen)[1]
        # An effort that only repeats the plain entry's rows would add nothing.
        used = {(candidate.model, candidate.row.benchmark) for candidate in chosen}
        shown = {c.model for c in candidates if (c.model, c.row.benchmark) not in used} - {highest}
        lower += [candidate for candidate in candidates if candidate.model in shown]
        for entry in sorted(shown):
            name = f"{models[model].name} ({entry.rpartition('@')[2]})"
            models[entry] = replace(
                models[model], id=entry, name=name, follows=None, successor=None
            )

    results, places = list(catalogue.results), choose(lower, settings.source_order)
    for candidate in lower:
        if candidate.place in places:
            result = results[candidate.place]
            entered = replace(result, model=candidate.model, used=True)
            if result.used:
                results.append(entered)
            else:
                results[candidate.place] = entered
    return replace(catalogue, models=models, results=tuple(results))


def mixes_efforts(results: Iterable[Result]) -> bool:
    """Whether the results state more than one effort. An unlabelled one states none."""
    return len({result.effort for result in results if result.effort}) > 1
