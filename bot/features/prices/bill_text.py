"""The sentences of /cost."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat.reply import Bold, Text
from bot.features.prices.amounts import amount, bare_amount, money, money_range, rounded
from bot.language.printing import count_text, usage_phrases
from bot.wording import figures
from bot.wording.messages import all_of, line, say, say_count
from scoring.advice.bills import Bill, Charge
from scoring.advice.settings import UsageSettings
from scoring.advice.workload import BatchRate, Quote


def bill_title(bill: Bill) -> str:
    usage, winners, is_alone = bill.usage, bill.winners, len(bill.charges) == 1
    if not winners:
        return _unpriced(bill.charges[0]) if is_alone else say("None of these has a price")
    values = {"model": winners[0].model.name, "amount": amount(bill, winners[0].usd)}
    if usage.budget:
        values["budget"] = money(usage.budget)
        if usage.pace:
            return say("{budget} lasts about {amount} with {model}", **values)
        return say("{budget} buys about {amount} with {model}", **values)
    values["usage"] = ", ".join(usage_phrases(replace(usage, period=None)))
    if is_alone:
        return say("{model} costs {amount} for {usage}", **values)
    if len(winners) == len(bill.charges):
        return say("They cost the same: {amount} for {usage}", **values)
    if len(winners) > 1:
        return say("{model} is joint cheapest: {amount} for {usage}", **values)
    return say("{model} is cheapest: {amount} for {usage}", **values)


def bill_lines(bill: Bill) -> list[Text]:
    first, *others = charges = bill.cheapest_first
    lines = [_row(bill, one) for one in charges] if others else _one_model(bill, first)
    if lacking := all_of([model.name for model in bill.without_batch_rate]):
        lines.insert(
            0, line("No batch rate is known for {models}: that is the usual price", models=lacking)
        )
    return [*_how_chosen(bill), *lines, *([_substitute(bill)] if first.listed else [])]


def assumptions(bill: Bill, settings: UsageSettings) -> Iterator[str]:
    guesses, usage = bill.guesses, bill.usage
    if usage.agent_hours:
        light, heavy = map(count_text, sorted(settings.agent_hour_tokens))
        yield say(
            "an agent uses {light} to {heavy} tokens an hour, {share:.0%} of them cache reads",
            light=light,
            heavy=heavy,
            share=settings.agent_cache_reads,
        )
    if any(quote.batch is BatchRate.PUBLISHED for quote in bill.quotes):
        day = figures.month(settings.batch_shares_date.isoformat())
        yield say("the makers' batch discounts of {month}", month=day)
    if bill.without_write_rate:
        yield say("cache writes cost as much as input where no rate is listed")
    if daily := guesses.messages_a_day:
        yield say_count("{count} message a day", "{count} messages a day", daily)
    if guesses.tokens_per_word:
        yield say("{count:g} tokens a word", count=guesses.tokens_per_word)
    if guesses.input_share:
        yield say("{share:.0%} of tokens are input", share=guesses.input_share)
    if sizes := _guessed_sizes(bill):
        yield sizes
    if not (usage.cached or bill.workload.cache_reads or usage.cache_writes):
        yield say("no caching")
    if bill.assumes_short_prompts:
        yield say("no long prompts")
    yield from _about_the_cache(bill)


def _about_the_cache(bill: Bill) -> Iterator[str]:
    usage = bill.usage
    if (usage.cached or usage.cache_reads) and not usage.cache_writes:
        yield say("no charge for cache writes")
    if len(lacking := bill.without_cache_discount) > 1:
        yield say("no cache discount for {count} of them", count=len(lacking))
    elif lacking:
        yield say("no cache discount for {model}", model=lacking[0].name)


def _guessed_sizes(bill: Bill) -> str:
    sent, received = bill.guesses.input_tokens, bill.guesses.output_tokens
    if 0 in (sent, received):
        return say("no input") if sent == 0 else say("no output")
    sizes = {"input": count_text(sent or 0), "output": count_text(received or 0)}
    if sent and received:
        return say("{input} tokens in and {output} out a message", **sizes)
    if sent and bill.usage.once:
        return say("{input} tokens in", **sizes)
    if sent:
        return say("{input} tokens in a message", **sizes)
    if received and bill.usage.once:
        return say("{output} tokens out", **sizes)
    return say("{output} tokens out a message", **sizes) if received else ""


def _how_chosen(bill: Bill) -> list[Text]:
    if bill.of_leaders:
        return [line("(the best model of each leading maker)")]
    if not bill.families:
        return []
    chosen = say_count(
        "({families}: the best current model)",
        "({families}: the best current model of each)",
        len(bill.families),
        families=all_of([family.name for family in bill.families]),
    )
    return [Text(chosen)]


def _row(bill: Bill, charge: Charge) -> Text:
    def at_host(quote: Quote) -> str:
        figure = bare_amount(bill, quote.usd)
        return say("{amount} at {host}", amount=figure, host=quote.price.provider)

    if not (listed := charge.listed):
        return Text(_unpriced(charge))
    cost = bare_amount(bill, listed.usd) if listed.price.makers_own else at_host(listed)
    if listed.long_context:
        cost = say("{amount} (long prompt)", amount=cost)
    bargain = at_host(charge.bargain) if charge.bargain else ""
    return Text(*figures.joined([Bold(charge.model.name), cost, bargain]))


def _one_model(bill: Bill, charge: Charge) -> list[Text]:
    if not charge.listed:
        is_open = charge.model.open_weights and not (charge.prompt_limit or charge.reply_limit)
        return [line("Its weights are open, so you can run it yourself")] if is_open else []
    lines = []
    if bill.usage.budget and not (bill.usage.pace or bill.usage.agent_hours):
        tokens = rounded(bill.tokens_bought(charge.usd))
        lines.append(line("That is about {count} tokens", count=tokens))
    if monthly := bill.monthly(charge.usd):
        lines.append(line("About {amount} a month", amount=money_range(bill, monthly)))
    lines.append(_rates(charge.listed))
    if charge.bargain:
        price = charge.bargain.price
        host = (
            f"{price.provider} ({price.number_format})" if price.number_format else price.provider
        )
        said = line(
            "Cheapest host: {host}, {amount}", host=host, amount=_rough(bill, charge.bargain.usd)
        )
        if charge.bargain_may_cost_more:
            said = line("{offer} (it lists no rate for long prompts)", offer=said)
        lines.append(said)
    elif charge.listed.price.makers_own and not charge.listed.batch:
        lines.append(line("No believable host is much cheaper"))
    return lines


def _rates(quote: Quote) -> Text:
    values = {"price": figures.price_pair(quote.price), "host": quote.price.provider}
    if quote.batch:
        said = line("The batch price at {host}: {price} per million tokens in/out", **values)
    elif quote.price.makers_own:
        said = line("The maker's price: {price} per million tokens in/out", **values)
    else:
        said = line("At {host}, the cheapest host: {price} per million tokens in/out", **values)
    return line("{price} (the rate for long prompts)", price=said) if quote.long_context else said


def _substitute(bill: Bill) -> Text:
    is_alone = len(bill.charges) == 1
    if not bill.substitute:
        if is_alone:
            return line("No cheaper model is known to be as good")
        return line("No cheaper model is known to be as good as the best of these")
    rival, best = bill.substitute
    values = {"model": Bold(rival.model.name), "amount": _rough(bill, rival.usd)}
    if is_alone:
        return line("Cheaper and about as good: {model}, {amount}", **values)
    return line("Cheaper and about as good as {best}: {model}, {amount}", best=best.name, **values)


def _rough(bill: Bill, usd: float) -> str:
    figure = amount(bill, usd)
    return say("about {amount}", amount=figure) if bill.usage.budget else figure


def _unpriced(charge: Charge) -> str:
    name = charge.model.name
    if charge.reply_limit:
        most = figures.tokens(charge.reply_limit)
        return say("{model} writes at most {size} tokens at once", model=name, size=most)
    if charge.prompt_limit:
        most = figures.tokens(charge.prompt_limit)
        return say("{model} takes at most {size} tokens at once", model=name, size=most)
    if charge.model.retired:
        return say("{model} has no pay-per-token price: it is retired", model=name)
    return say("{model} has no pay-per-token price", model=name)
