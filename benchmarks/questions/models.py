"""The models that a reply names, and whether they obey a question's limits.

The limits are `open`, `makers`, `not_makers`, `not` (a pattern that the id must not match),
`min_price` and `max_price` (of input), `cheaper_than` (an id), `min_context`, `max_context`,
`min_b` and `max_b` (parameters), `released` (first and last day), `provider`, `tools`, `input`,
`structured_output` and `min_output`. The last three are looked up in the mirror's own models.dev
file, and a model that it does not list is given the benefit of the doubt.
"""

import json
import re

MODELS_DEV = "https://models.dev/api.json"
CHEAPER = 0.7

# "Best, without Fable 5.2: ..." does not offer Fable 5.2.
_NOT_OFFERED = re.compile(
    r"\b(not|without|except|excluding|besides|other than|leaving out|replaced by)\b"
    r".*?(?=[:)·]|, use | is |$)",
    re.IGNORECASE | re.MULTILINE,
)


class Models:
    """Finds names by their spelling alone, so that the bot's scanner does not judge itself."""

    def __init__(self, snapshot, mirror):
        self._models = snapshot.catalogue.models
        self._sizes = snapshot.sizes
        routes = json.loads((mirror / "routes.json").read_bytes())
        self._providers = json.loads((mirror / routes[MODELS_DEV]).read_bytes())
        self._by_name = {
            name: model
            for shorten in (_without_brand_or_date, _without_brand, str)
            for model in self._models.values()
            if len(name := shorten(model.name)) > 1
        }
        names = "|".join(map(re.escape, sorted(self._by_name, key=len, reverse=True)))
        self._names = re.compile(rf"(?<![\w/-])({names})(?!\w|[.-]\w)")

    def named(self, text):
        """Their ids, in the order of the text."""
        return list(dict.fromkeys(self._by_name[name].id for name in self._names.findall(text)))

    def offered(self, text):
        return self.named(_NOT_OFFERED.sub("", text))

    def recommended(self, text):
        """Those that follow "use", "run" or a place in a list."""
        leads = re.finditer(r"(\b(use|run)|^\s*\d+\.?) +", text, re.IGNORECASE | re.MULTILINE)
        names = (self._names.match(text, lead.end()) for lead in leads)
        return [self._by_name[name[0]].id for name in names if name]

    def broken(self, model_id, limits):
        model = self._models[model_id]
        checks = self._checks(model)
        return [name for name, value in limits.items() if not checks[name](value)]

    def _checks(self, model):
        price, size = model.price_at(), self._sizes.get(model.id)
        providers = {offer.provider for offer in (*model.offers, *model.free_routes)}
        released = model.released.isoformat() if model.released else ""
        return {
            "open": lambda wanted: bool(model.open_weights) == wanted,
            "makers": lambda makers: model.maker in makers,
            "not_makers": lambda makers: model.maker not in makers,
            "not": lambda pattern: not re.search(pattern, model.id),
            "min_price": lambda least: price and price.input >= least,
            "max_price": lambda most: price and price.input <= most,
            "cheaper_than": lambda other: price and _cheaper(price, self._models[other].price_at()),
            "min_context": lambda least: model.context and model.context >= least,
            "max_context": lambda most: model.context and model.context <= most,
            "min_b": lambda least: size and size.total_b >= least,
            "max_b": lambda most: size and size.total_b <= most,
            "released": lambda days: days[0] <= released <= days[1],
            "provider": lambda name: any(provider.startswith(name) for provider in providers),
            "tools": lambda wanted: model.tools == wanted,
            "input": lambda kind: self._listed(
                model, lambda entry: kind in entry["modalities"]["input"]
            ),
            "structured_output": lambda wanted: self._listed(
                model, lambda entry: entry.get("structured_output", wanted) == wanted
            ),
            "min_output": lambda least: self._listed(
                model, lambda entry: entry["limit"]["output"] >= least
            ),
        }

    def _listed(self, model, holds):
        """By its maker's entry, or without one by any seller's."""
        entries = self._entries([model.official] if model.official else [])
        entries = entries or self._entries(model.offers)
        return not entries or any(map(holds, entries))

    def _entries(self, offers):
        return [
            entry
            for offer in offers
            if (
                entry := self._providers.get(offer.provider, {}).get("models", {}).get(offer.api_id)
            )
        ]


def _cheaper(price, dear):
    """On some workload: all input, or all output."""
    return price.input <= CHEAPER * dear.input or price.output <= CHEAPER * dear.output


def _without_brand(name):
    return re.sub(r"^Claude (?=[A-Z])", "", name)


def _without_brand_or_date(name):
    return _without_brand(name).partition(" (")[0]
