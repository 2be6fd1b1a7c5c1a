"""Compare the linking of incident titles with model-labelled ones.

Usage: python -m benchmarks.incident_links MIRROR [--part tuning|set-aside] [--errors]

MIRROR holds the sources and `status/titles.jsonl`. labels.tsv covers a sample of its distinct
titles, keyed by a hash: the catalogue's models that each names, and whether the maker's own models
are down. Dated builds of one model count as that model.
"""

import argparse
import csv
import hashlib
import json
import re
import sys
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from bot.config.loading import load_config
from bot.social.names.vocabulary import scanner_for
from bot.status.linking import Linker
from scoring.catalogue.build import build_catalogue
from scoring.incidents import Incident, Reach
from tests.support.mirror import evidence_from

PRECISION, RECALL = 0.95, 0.85
LABELS = Path(__file__).with_name("labels.tsv")


def titles_by_key(mirror: Path) -> dict[str, tuple[str, str]]:
    lines = (mirror / "status" / "titles.jsonl").read_text(encoding="utf-8").splitlines()
    pairs = ((row["provider"], row["title"]) for row in map(json.loads, lines))
    return {hashlib.sha256("\n".join(pair).encode()).hexdigest()[:12]: pair for pair in pairs}


def undated(models) -> set[str]:
    return {re.sub(r"-\d{4}$", "", model) for model in models}


def count(tally: Counter[str], found: set[str], labelled: set[str]) -> None:
    tally.update(right=len(found & labelled), found=len(found), labelled=len(labelled))


def meets_targets(name: str, tally: Counter[str]) -> bool:
    right, found, labelled = tally["right"], tally["found"], tally["labelled"]
    print(
        f"{name}: precision {right / found:.1%} ({right} of {found}), "
        f"recall {right / labelled:.1%} ({right} of {labelled})"
    )
    return right / found >= PRECISION and right / labelled >= RECALL


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--part", choices=("tuning", "set-aside"), default="set-aside")
    parser.add_argument("--errors", action="store_true", help="print each disagreement")
    options = parser.parse_args()
    config, titles = load_config(), titles_by_key(options.mirror)
    catalogue = build_catalogue(evidence_from(options.mirror), config.catalogue)
    linker = Linker(scanner_for(catalogue, config.catalogue))
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = [r for r in csv.DictReader(file, delimiter="\t") if r["part"] == options.part]
    names: Counter[str] = Counter()
    down: Counter[str] = Counter()
    for label in labels:
        provider, title = titles[label["key"]]
        maker = config.status.pages[provider].maker
        linked = linker.link(Incident(maker, label["key"], title, datetime.now(UTC)))
        found, labelled = undated(linked.models), undated(label["models"].split())
        is_down = "yes" if linked.reach in {Reach.ALL, Reach.NAMED} else "no"
        count(names, found, labelled)
        count(down, {is_down} - {"no"}, {label["models_down"]} - {"no"})
        if options.errors and (found, is_down) != (labelled, label["models_down"]):
            print(f"{title}\n  found: {sorted(found)}, {linked.reach}")
            print(f"  labelled: {sorted(labelled)}, down: {label['models_down']}")
    print(f"{len(labels)} titles, {options.part}")
    met = [meets_targets("Models named", names), meets_targets("The maker's models are down", down)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
