"""Real API Pricing: subscriptions, and users' estimates of how much each allows."""

import re
from collections.abc import Mapping
from datetime import date

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.sources import cells
from bot.sources.boards import UNSTAMPED, SourceBoard
from bot.sources.feeds import Feed, file_feed
from bot.sources.payloads import CsvTable
from scoring.records import Subscription

SOURCE = "plans"
_MOST_USD, _MOST_TOKENS = 10_000, 10**14
_LONGEST_NAME = 40
# The middle of a plan's hours stands for it. Failing that, the least generous.
_HOURS = {"mid": 3, "": 2, "peak": 1, "offpeak": 0}
_VARIANT = re.compile(r"_(mid|peak|offpeak)(?=_|$)")
_FOR_OLD_CUSTOMERS = re.compile(r"_old(?=_|$)|老客")
# Brackets that only date a plan, price it, or name a market or a pool of models.
_ASIDE = re.compile(r"\((?![^)]*\bFast\b)[^)]*\)|[^\x20-\x7e]+")


def feeds(config: Config, secrets: Secrets) -> list[Feed]:
    return [file_feed("plans", config.sources.plans.url, parse)]


def parse(body: bytes) -> list[SourceBoard]:
    board, table = SourceBoard(SOURCE, "plans"), CsvTable(body)
    table.require("plan_id", "plan_name", "billing", "price_usd", "served_model", "monthly_tokens")
    chosen: dict[tuple[str, str], tuple[tuple[str, int], Subscription]] = {}
    for row in table.rows(board.reject):
        if row["billing"] != "subscription" or _FOR_OLD_CUSTOMERS.search(
            f"{row['plan_id']} {row['plan_name']}"
        ):
            continue
        if not (plan := _subscription(row)):
            board.reject(f"{cells.quoted(row['plan_id'])}: a name or a figure cannot be read")
            continue
        hours = _VARIANT.search(row["plan_id"])
        fitness = row.get("plan_gen", ""), _HOURS[hours[1] if hours else ""]
        key = plan.provider, plan.source_name
        if key not in chosen or fitness > chosen[key][0]:
            chosen[key] = fitness, plan
    board.records += [plan for _, plan in chosen.values()]
    board.saw_dates(plan.measured for _, plan in chosen.values())
    return [board]


def _subscription(row: Mapping[str, str]) -> Subscription | None:
    model, name = cells.text(row["served_model"]), _name(row)
    usd, tokens = cells.positive(row["price_usd"]), cells.positive(row["monthly_tokens"])
    is_unlimited = row.get("unmetered", "").casefold() == "true"
    if not (model and name and usd and usd < _MOST_USD):
        return None
    if not is_unlimited and not (tokens and tokens < _MOST_TOKENS):
        return None
    until, confidence = cells.day(row.get("promo_until")), row.get("confidence")
    return Subscription(
        source=SOURCE,
        provider=f"{name} until {until}" if until else name,
        source_name=model,
        observed_at=UNSTAMPED,
        name=name,
        usd_month=usd,
        monthly_tokens=round(tokens) if tokens else None,
        confidence=confidence if confidence in {"high", "medium", "low"} else None,
        measured=_last_day(row.get("data_date", "")),
        until=until,
    )


def _name(row: Mapping[str, str]) -> str:
    """A plan with a fee in yuan and no English name is sold in China."""
    english = row.get("plan_name_en", "").strip()
    name = " ".join(_ASIDE.sub(" ", english or row["plan_name"]).split())
    if not re.search(r"[A-Za-z]", name):
        name = _VARIANT.sub("", row["plan_id"]).replace("_", " ").title()
    is_chinese = row.get("currency") == "CNY" and not english
    return name[:_LONGEST_NAME] + " (China)" * bool(name and is_chinese)


def _last_day(cell: str) -> date | None:
    """Of a day, a month, or FROM~TO."""
    last = cell.rpartition("~")[2].strip()
    return cells.day(f"{last}-01" if len(last) == len("2026-01") else last)
