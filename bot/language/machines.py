"""A machine, from the terms that describe it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import harmonic_mean
from typing import NamedTuple

from bot.errors import UserError
from bot.language.amounts import Amount, Bound, Measure, Role
from bot.language.hardware import NamedDevice
from bot.language.terms import Quantisation, Terms
from bot.language.vocabulary import phrases
from bot.wording.messages import say
from scoring.advice.machines import LEAST_GB, MOST_GB, Machine, MemoryKind, SizeLimit
from scoring.memory import CacheType
from scoring.sizes import FEWEST_PARAMETERS, MOST_PARAMETERS

_GIGABYTES = {Measure.GIGABYTES: 1, Measure.TERABYTES: 1024, Measure.MEGABYTES: 1 / 1024}
_KINDS: dict[Role | None, MemoryKind] = {Role.VRAM: "gpu", Role.RAM: "ram", Role.UNIFIED: "unified"}
_BILLION = 1e9
_CACHES: tuple[CacheType, ...] = ("q8", "q4")
# Their memory is slower than a computer's.
SMALL_MACHINES = {
    "raspberry_pi": Machine(None, "ram", "Raspberry Pi", bandwidth=14),
    "phone": Machine(None, "ram", "phone", bandwidth=45),
}
UNKNOWN_MACHINE = "my machine"


class _Memory(NamedTuple):
    gb: float
    kind: MemoryKind | None
    start: int


def take_machine(terms: Terms) -> Machine | None:
    """Raises `UserError` for a size that cannot be, or an unknown card with no memory beside it."""
    cards = [term.value for term in terms.of(NamedDevice)]
    amounts, size = _take_memory(terms), _take_size_limit(terms)
    quantisation = terms.take(Quantisation)
    cache = next((kind for kind in _CACHES if terms.take_phrase("cache", kind)), None)
    mac, no_card, local = (terms.take_phrase("machine", key) for key in ("mac", "no_card", "local"))
    small = [one for key, one in SMALL_MACHINES.items() if terms.take_phrase("machine", key)]
    vague = terms.take_phrase("machine", "vague")
    if not any((cards, amounts, size, quantisation, cache, mac, no_card, local, small, vague)):
        return None
    terms.take_phrase("machine", "part")
    chip = next((named for named in cards if named.card.unified), None)
    if chip or (not cards and (mac or any(one.kind == "unified" for one in amounts))):
        machine, cards = _unified(chip, amounts, mac), [chip] if chip else []
    elif cards:
        cards = _owned(cards, terms.text)
        machine = replace(_with_cards(cards, amounts), bandwidth=_bandwidth(cards))
    elif small:
        machine = replace(small[0], memory_gb=amounts[0].gb if amounts else None)
    else:
        machine = _from_amounts(amounts, no_card)
        machine = (
            replace(machine, name=UNKNOWN_MACHINE) if vague and machine == Machine() else machine
        )
    for card in cards:
        terms.take(NamedDevice, card.__eq__)
    _checked(machine.memory_gb)
    return replace(machine, size=size, quantisation=quantisation and quantisation.name, cache=cache)


def _bandwidth(cards: Sequence[NamedDevice]) -> float | None:
    """Cards take turns, each with its share of the layers, so more of them are no faster."""
    if not all(one.card.bandwidth for one in cards):
        return None
    shares = [max(one.count, 1) * one.card.sizes[-1] for one in cards]
    return round(harmonic_mean([one.card.bandwidth or 0 for one in cards], shares), 1)


def _take_memory(terms: Terms) -> list[_Memory]:
    found = []
    for term in terms.of(Amount):
        amount, kind = term.value, _KINDS.get(term.value.role)
        is_bare = amount.unit is None and amount.scale == 1 and kind in {"gpu", "ram"}
        if amount.role is Role.DISK or not (amount.unit in _GIGABYTES or is_bare):
            continue
        # "5g" is a network, and "20mb" a file.
        if not kind and (amount.unit is Measure.MEGABYTES or term.text in {"3g", "4g", "5g"}):
            continue
        each = _GIGABYTES[amount.unit or Measure.GIGABYTES] * (amount.low or amount.number)
        _checked(gb := each * amount.times)
        found.append(_Memory(round(gb, 1), kind, term.start))
        term.used = True
    return found


def _checked(gb: float | None) -> None:
    if gb is not None and not LEAST_GB <= gb <= MOST_GB:
        raise UserError(
            say(
                "Memory must be between {least} and {most:,} GB, such as 24gb.",
                least=LEAST_GB,
                most=MOST_GB,
            )
        )


def _is_a_size(amount: Amount) -> bool:
    is_bare = amount.unit is None and amount.scale >= _BILLION and amount.role is None
    return is_bare or (amount.unit is Measure.PARAMETERS and amount.scale > 1)


def _take_size_limit(terms: Terms) -> SizeLimit | None:
    if not (amount := terms.take(Amount, _is_a_size)):
        return None
    billions = round(amount.value / _BILLION, 3)
    if not FEWEST_PARAMETERS <= billions * _BILLION <= MOST_PARAMETERS:
        raise UserError(
            say("A model's size must be between 0.001B and 100,000B, such as under 30b.")
        )
    if amount.low is not None:
        least, most = sorted((amount.low, billions))
        return SizeLimit(min(most, MOST_PARAMETERS / _BILLION), least=least or None)
    if amount.bound is Bound.OVER:
        return SizeLimit(None, least=billions)
    if amount.bound is Bound.UNDER:
        return SizeLimit(billions, "under")
    return SizeLimit(billions, "up to" if amount.bound is Bound.UP_TO else "about")


def _unified(chip: NamedDevice | None, amounts: Sequence[_Memory], mac: bool) -> Machine:
    typed = amounts[0].gb if amounts else None
    if not chip:
        return Machine(typed, "unified", "Mac" if mac else None)
    card = chip.card
    name = f"Mac {card.name}" if re.match(r"M\d", card.name) else card.name
    if chip.count != 1:
        name = f"{chip.count}x {card.name}"
    each = typed or card.sizes[0]
    total = each * chip.count if each in card.sizes else each
    assumed = not typed and len(card.sizes) > 1
    return Machine(total, "unified", name, assumed, bandwidth=card.bandwidth)


def _owned(cards: Sequence[NamedDevice], text: str) -> list[NamedDevice]:
    """Cards in a list add up, but not those in "3090 or 4090"."""
    are_rivals = phrases("cues", "rival_cards").search(text[cards[0].end : cards[-1].start])
    return list(cards[: 1 if are_rivals else 8])


def _with_cards(cards: Sequence[NamedDevice], amounts: Sequence[_Memory]) -> Machine:
    name = " + ".join(f"{one.count}x " * (one.count != 1) + one.card.name for one in cards)
    largest = sum(one.count * max(one.card.sizes, default=MOST_GB) for one in cards)

    def is_vram(amount: _Memory) -> bool:
        # Cards are refitted with twice their memory, but "3060 32gb" gives the computer's.
        beside = any(0 <= amount.start - one.end <= 2 for one in cards)
        return amount.kind == "gpu" or (not amount.kind and amount.gb <= largest * (1 + beside))

    vram = [amount.gb for amount in amounts if is_vram(amount)]
    ram = next((amount.gb for amount in amounts if not is_vram(amount)), None)
    if len(cards) == 1 and vram:
        total = vram[0] * cards[0].count if vram[0] in cards[0].card.sizes else vram[0]
        return Machine(total, name=name, ram_gb=ram)
    if vram and vram[0] > max(max(one.card.sizes, default=0) for one in cards):
        return Machine(vram[0], name=name, ram_gb=ram)
    total, assumed = 0.0, False
    for one in cards:
        if not one.card.sizes:
            raise UserError(
                say(
                    "The memory of {card} is not known here. Add it, such as 8gb.",
                    card=one.card.name,
                )
            )
        typed = [gb for gb in vram if gb in one.card.sizes]
        total += one.count * (typed or one.card.sizes)[0]
        assumed |= not typed and len(one.card.sizes) > 1
    return Machine(total, name=name, assumed=assumed, ram_gb=ram)


def _from_amounts(amounts: Sequence[_Memory], no_card: bool) -> Machine:
    ram = next((amount.gb for amount in amounts if amount.kind == "ram"), None)
    vram = next((amount.gb for amount in amounts if amount.kind == "gpu"), None)
    plain = next((amount.gb for amount in amounts if not amount.kind), None)
    if vram:
        return Machine(vram, ram_gb=ram or (plain if plain and plain > vram else None))
    if plain and not no_card:
        return Machine(plain, ram_gb=ram)
    return Machine(ram or plain, "ram") if ram or plain or no_card else Machine()
