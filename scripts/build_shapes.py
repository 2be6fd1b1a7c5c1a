"""Rebuild the bundled figures of models' designs.

python -m scripts.build_shapes MIRROR

MIRROR is a folder written by `refresh --record`, with the config.json of open models.
"""

import csv
import json
import re
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import astuple, fields, replace
from pathlib import Path

from benchmarks.ranking_quality.datasets import mirror_catalogue
from bot.config.loading import load_config
from bot.sources.sizes.bundled import SHAPES_FILE
from scoring.architecture import Shape, shape_of
from scoring.lookup import ModelFinder
from scoring.sizes import is_original

_CONFIG = re.compile(r"https://huggingface\.co/(.+)/raw/main/config\.json")


def recorded(mirror: Path) -> Iterator[tuple[str, str, Shape]]:
    """Each with its model's id and its source."""
    config = load_config()
    catalogue = mirror_catalogue(mirror, config)
    finder = ModelFinder(catalogue, config.catalogue)
    by_hub = {hub.casefold(): m.id for m in catalogue.models.values() for hub in m.hub_ids[:1]}
    for url, file in json.loads((mirror / "routes.json").read_text(encoding="utf-8")).items():
        if match := _CONFIG.fullmatch(url):
            repository, shape = match[1], shape_of(json.loads((mirror / file).read_bytes()))
            model = by_hub.get(repository.casefold()) or finder.served_as(repository)
            if shape and model:
                own = shape if is_original(repository) else replace(shape, released_as=None)
                yield model, repository, own


def published() -> Iterator[tuple[str, str, Shape]]:
    table = Path(__file__).with_name("published_shapes.toml").read_text(encoding="utf-8")
    for model, said in tomllib.loads(table).items():
        config = {
            "num_hidden_layers": said["layers"],
            "num_attention_heads": said["cached_heads"],
            "head_dim": said["head_size"],
            "sliding_window": said.get("window"),
            "sliding_window_pattern": said.get("pattern"),
        }
        shape, active = shape_of(config), said.get("active_b")
        assert shape, model
        yield model, said["source"], replace(shape, experts=bool(active), active_b=active)


def main() -> None:
    rows = {model: (source, shape) for model, source, shape in published()}
    rows |= {model: (source, shape) for model, source, shape in recorded(Path(sys.argv[1]))}
    with SHAPES_FILE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["model", "source", *(field.name for field in fields(Shape))])
        writer.writerows(
            [model, source, *astuple(shape)] for model, (source, shape) in sorted(rows.items())
        )
    print(f"Wrote {len(rows)} shapes.")


if __name__ == "__main__":
    main()
