"""What a workload costs or, with a budget, how far that goes."""

from bot.languages import numeral
from bot.wording import figures
from bot.wording.messages import say
from scoring.advice.bills import Bill, Mileage
from scoring.periods import TimeUnit


def amount(bill: Bill, usd: float) -> str:
    """Such as "$9 a day", "4 days" or "220 messages a month"."""
    usage = bill.usage
    period = None if usage.budget and usage.pace else usage.period
    return _each(bare_amount(bill, usd), period)


def bare_amount(bill: Bill, usd: float) -> str:
    if not bill.usage.budget:
        return money_range(bill, usd)
    most = bill.mileage(usd / bill.spread)
    if bill.spread == 1:
        return _mileage(most)
    return say("{low} to {high}", low=rounded(most.amount / bill.spread**2), high=_mileage(most))


def money_range(bill: Bill, usd: float) -> str:
    if bill.spread == 1:
        return money(usd)
    low, high = (money(float(f"{end:.2g}")) for end in (usd / bill.spread, usd * bill.spread))
    return say("{low} to {high}", low=low, high=high)


def money(usd: float) -> str:
    if usd < 0.0001:
        return say("under $0.0001")
    return figures.dollars(round(usd) if usd >= 1000 else usd)


def rounded(count: float) -> str:
    for scale, letter in ((1e9, "B"), (1e6, "M")):
        if count >= scale:
            return numeral(f"{count / scale:,.1f}".removesuffix(".0")) + letter
    return numeral(f"{float(f'{count:.3g}'):,.0f}" if count >= 10 else f"{count:.2g}")


def _mileage(mileage: Mileage) -> str:
    count = rounded(mileage.amount)
    is_one = count == "1"
    match mileage.unit:
        case "day":
            return say("1 day") if is_one else say("{count} days", count=count)
        case "hour":
            return say("1 hour") if is_one else say("{count} hours", count=count)
        case "message":
            return say("1 message") if is_one else say("{count} messages", count=count)
        case "token":
            return say("1 token") if is_one else say("{count} tokens", count=count)


def _each(figure: str, period: TimeUnit | None) -> str:
    return {
        None: figure,
        TimeUnit.MINUTE: say("{amount} a minute", amount=figure),
        TimeUnit.HOUR: say("{amount} an hour", amount=figure),
        TimeUnit.DAY: say("{amount} a day", amount=figure),
        TimeUnit.WEEK: say("{amount} a week", amount=figure),
        TimeUnit.MONTH: say("{amount} a month", amount=figure),
        TimeUnit.YEAR: say("{amount} a year", amount=figure),
    }[period]
