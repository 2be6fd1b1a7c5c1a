"""For a machine whose memory was not said: the question, and the best for each likely answer."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Button, Reply
from bot.features.rankings import short_rows
from bot.language.printing import machine_phrases
from bot.queries.rankings import ListQuery
from bot.views import brief
from bot.views.headlines import with_limits
from bot.wording import sizes
from bot.wording.messages import line, say
from scoring.advice.tiers import MemoryTier
from scoring.methods.settings import OVERALL


def ask_for_memory(query: ListQuery, tiers: Sequence[MemoryTier]) -> Reply:
    labels = [sizes.gigabytes(tier.machine.memory_gb or 0) for tier in tiers]
    found = [
        (label, tier.short, tier.best)
        for label, tier in zip(labels, tiers, strict=True)
        if tier.best
    ]
    body = [
        line(
            "{memory}: {model}",
            memory=label,
            model=short_rows.entry(short, best, sizes.parameters(size)),
        )
        for label, short, best in found
        if (size := short.survey.size_of(best.model))
    ]
    buttons = [
        Button(label, replace(query, filters=tier.short.filters), in_place=True)
        for label, tier in zip(labels, tiers, strict=True)
    ]
    is_a_card = tiers[0].machine.kind == "gpu"
    title = (
        say("How much graphics memory do you have?")
        if is_a_card
        else say("How much memory does it have?")
    )
    hint = say("or name the card, or say “16gb ram” if there is none") if is_a_card else ""
    machine = query.filters.machine
    unsaid = machine_phrases(machine)[0] if machine and is_a_card else ""
    return Reply(
        with_limits(title, query, but=unsaid, task=query.board or OVERALL),
        body,
        brief.small_print(say("The best model for each, and its score"), hint),
        [buttons],
        listed=[short.model(best) for _, short, best in found],
    )
