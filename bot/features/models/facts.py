"""/facts: the fact that was asked for, in the first line."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from bot.chat.reply import Bold, Button, Reply, Text
from bot.features.models import fact_words
from bot.language.printing import licences_phrase
from bot.leaderboards.snapshot import Snapshot
from bot.queries.facts import FactsQuery
from bot.queries.models import BenchmarkQuery
from bot.services import Services
from bot.views import brief
from bot.views.endings import ending_line
from bot.views.freshness import data_notes
from bot.views.results import result_data
from bot.wording import figures
from bot.wording.messages import all_of, say
from bot.wording.room import with_room_for
from scoring.advice.fact_sheet import FactSheet
from scoring.advice.facts import KINDS_OF_INPUT, Fact
from scoring.catalogue.entries import Model
from scoring.records import Trust

_EVERY_FACT = (
    *(Fact.MAKER, Fact.RELEASED, Fact.CONTEXT, Fact.MAX_OUTPUT, Fact.INPUTS, Fact.TOOLS),
    *(Fact.STRUCTURED_OUTPUT, Fact.CUT_OFF, Fact.API_ID, Fact.OPEN, Fact.LICENCE, Fact.SIZE),
    Fact.RETIREMENT,
)
_OF_ITS_USE = (Fact.CONTEXT, Fact.MAX_OUTPUT, Fact.INPUTS, Fact.TOOLS, Fact.STRUCTURED_OUTPUT)
_OF_ITS_WEIGHTS = (Fact.OPEN, Fact.LICENCE, Fact.COMMERCIAL_USE, Fact.SIZE)
_NAMED_IN_A_TITLE = 3


def facts_reply(services: Services, sheet: FactSheet, query: FactsQuery) -> Reply:
    snapshot, models, inquiry = services.snapshot, sheet.models, sheet.inquiry
    writer = _Writer(snapshot, sheet, services.clock.now().date())
    marks = [mark.result.row for model in models if (mark := sheet.mark(model))]
    prices = [] if inquiry.benchmark else [model.price_at() for model in models]
    tools = [brief.card_button(snapshot, model) for model in models[:3]]
    if inquiry.benchmark:
        tools.append(Button(say("Whole board"), BenchmarkQuery(inquiry.benchmark)))
    notes = brief.small_print(brief.data_date(services, marks, prices))
    reply = Reply(
        writer.title(),
        notes=data_notes(services, marks, prices) if query.details else notes,
        buttons=[[*tools, brief.depth_button(query)]],
        listed=models,
        data={"models": [writer.data(model) for model in models]},
    )
    if query.details:
        return Reply(
            reply.title, list(writer.in_full()), reply.notes, reply.buttons, data=reply.data
        )
    return with_room_for(reply, writer.support())


class _Writer:
    def __init__(self, snapshot: Snapshot, sheet: FactSheet, today: date) -> None:
        self._snapshot, self._sheet, self._today = snapshot, sheet, today
        self._inquiry, self._models = sheet.inquiry, sheet.models

    def title(self) -> str:
        first, *others = self._models
        if not self._inquiry.size:
            return say("What is known of {models}", models=all_of([m.name for m in self._models]))
        if not others and self._inquiry.size == 1:
            return self._sentence(first)
        if not others:
            return f"{first.name}{figures.DOT}{self._answers(first)}"
        flags = {self._sheet.flag(m) for m in self._models} if self._sheet.is_yes_or_no else set()
        values = {"models": all_of([m.name for m in self._models], _NAMED_IN_A_TITLE - 1)}
        if flags == {True}:
            return say("Yes, for {models}: {fact}", fact=self._label(), **values)
        if flags == {False}:
            return say("No, not for {models}: {fact}", fact=self._label(), **values)
        if not any(known for model in self._models for _, known in self._each(model)):
            return say("Not known for {model}: {fact}", model=values["models"], fact=self._label())
        values_known = {self._answers(model) for model in self._models}
        if len(values_known) == 1 and self._inquiry.size == 1:
            said_once = say(
                "{fact}: {value} for {models}",
                value=values_known.pop(),
                fact=self._label(),
                **values,
            )
            return said_once[0].upper() + said_once[1:]
        ordered = sorted(self._models, key=lambda model: model is not self._sheet.greatest)
        said = [f"{model.name}: {self._answers(model)}" for model in ordered[:_NAMED_IN_A_TITLE]]
        if self._inquiry.size > 1:
            return "; ".join(said)
        label = self._label()
        return f"{label[0].upper()}{label[1:]}. {figures.DOT.join(said)}"

    def support(self) -> Iterator[Text]:
        first, *others = self._models
        facts = self._inquiry.facts
        if not self._inquiry.size:
            yield from (
                self._beside(model, _EVERY_FACT, named=bool(others)) for model in self._models
            )
        elif len(self._models) > _NAMED_IN_A_TITLE:
            yield from (Text(Bold(m.name), figures.DOT, self._answers(m)) for m in self._models)
        elif not others and {Fact.RETIREMENT, Fact.RETIRED, Fact.ON_SALE} & set(facts):
            yield from self._hosts_dates(first)
        elif not (others or self._inquiry.benchmark):
            is_of_weights = self._inquiry.licences or {*_OF_ITS_WEIGHTS, Fact.EXPERTS} & set(facts)
            related = _OF_ITS_WEIGHTS if is_of_weights else _OF_ITS_USE
            facts += (Fact.INPUTS,) if {Fact.MULTIMODAL, *KINDS_OF_INPUT} & set(facts) else ()
            if (text := self._beside(first, tuple(f for f in related if f not in facts))).spans:
                yield text

    def in_full(self) -> Iterator[Text]:
        for model in self._models:
            yield Text(Bold(model.name))
            for fact in _EVERY_FACT:
                known = self._value(model, fact) or say("not known")
                yield Text(f"{fact_words.label(fact)}: {known}")
            yield from self._hosts_dates(model)

    def data(self, model: Model) -> dict[str, Any]:
        mark, seller = self._sheet.mark(model), self._inquiry.seller
        facts = self._inquiry.facts or _EVERY_FACT
        return {
            "model": model.id,
            "name": model.name,
            "facts": {fact.name.lower(): self._value(model, fact) for fact in facts},
            "result": mark and result_data(mark.result),
            "on_host": seller and seller.lists(model),
        }

    def _value(self, model: Model, fact: Fact) -> str | None:
        return fact_words.value(self._snapshot, model, fact, self._today)

    def _beside(self, model: Model, facts: tuple[Fact, ...], *, named: bool = False) -> Text:
        known = ((fact_words.label(fact), self._value(model, fact)) for fact in facts)
        said = [f"{label}: {value}" for label, value in known if value]
        return Text(*figures.joined([Bold(model.name) if named else "", *said]))

    def _hosts_dates(self, model: Model) -> Iterator[Text]:
        for ending in model.endings:
            if not ending.makers_own and ending.day >= self._today:
                yield ending_line(self._snapshot, model, ending, self._today)

    def _label(self) -> str:
        """Of an inquiry into one thing."""
        return next(label for label, _ in self._each(self._models[0]))

    def _answers(self, model: Model) -> str:
        pairs = [(label, value or say("not known")) for label, value in self._each(model)]
        return pairs[0][1] if len(pairs) == 1 else figures.DOT.join(map(": ".join, pairs))

    def _each(self, model: Model) -> Iterator[tuple[str, str | None]]:
        facts, benchmark, seller, licences = self._inquiry
        yield from ((fact_words.label(fact), self._value(model, fact)) for fact in facts)
        if benchmark:
            known, mark = self._snapshot.catalogue.benchmarks[benchmark], self._sheet.mark(model)
            yield known.name, mark and figures.measured(mark.result.row.value, known.unit)
        if seller:
            yield say("on {host}", host=seller.name), fact_words.yes_or_no(seller.lists(model))
        if licences:
            yield licences_phrase(licences), model.licence

    def _sentence(self, model: Model) -> str:
        facts, benchmark, seller, _ = self._inquiry
        if facts:
            return fact_words.sentence(self._snapshot, model, facts[0], self._today)
        if benchmark:
            return self._score(model)
        flag = self._sheet.flag(model)
        if seller and flag:
            return say("Yes: {host} sells {model}", host=seller.name, model=model.name)
        if seller:
            return say(
                "No: my price lists have no {model} at {host}", host=seller.name, model=model.name
            )
        if flag is None:
            return fact_words.sentence(self._snapshot, model, Fact.LICENCE, self._today)
        values = {"model": model.name, "licence": model.licence}
        if flag:
            return say("Yes: the licence of {model} is {licence}", **values)
        return say("No: the licence of {model} is {licence}", **values)

    def _score(self, model: Model) -> str:
        [(benchmark, score)] = self._each(model)
        values = {"model": model.name, "benchmark": benchmark}
        if not (mark := self._sheet.mark(model)):
            return say("Not known: no source gives {model} a score on {benchmark}", **values)
        if mark.result.row.trust is Trust.CLAIM:
            return say(
                "{model} scored {score} on {benchmark}, its maker says", score=score, **values
            )
        return say(
            "{model} scored {score} on {benchmark}: #{place} of {count} tested",
            score=score,
            place=mark.place,
            count=mark.out_of,
            **values,
        )
