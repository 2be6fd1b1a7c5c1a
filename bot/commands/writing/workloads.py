"""From a usage as it was said to a number of tokens, with what had to be assumed."""

from bot.commands.reading.usage import Usage, count_text
from scoring.advice.settings import UsageSettings
from scoring.workload import Workload


def workload_of(usage: Usage, settings: UsageSettings) -> tuple[Workload, list[str]]:
    """A budget alone is measured in single messages."""
    assumed = []
    sent, received, total = (
        None
        if count is None
        else round(count * (settings.tokens_per_word if usage.in_words else 1))
        for count in (usage.input_tokens, usage.output_tokens, usage.tokens)
    )
    if usage.in_words:
        assumed.append(f"{settings.tokens_per_word:g} tokens a word")
    typed_prompt = usage.once or (usage.messages and (sent or total))
    if total is not None and usage.once:
        sent = total
    elif total is not None:
        sent = round(total * settings.input_share)
        received = total - sent
        assumed.append(f"{settings.input_share:.0%} of tokens are input")
    if usage.once or usage.messages or (sent is None and received is None):
        guessed = []
        if sent is None:
            sent = settings.message_input_tokens
            guessed.append(f"{count_text(sent)} tokens in")
        if received is None:
            received = settings.message_output_tokens
            guessed.append(f"{count_text(received)} {'out' if guessed else 'tokens out'}")
        if guessed:
            assumed.append(" and ".join(guessed) + ("" if usage.once else " a message"))
    elif sent is None or received is None:
        assumed.append(f"no {'input' if sent is None else 'output'}")
    if not usage.cached:
        assumed.append("no caching")
    times, sent, received = usage.messages or 1, sent or 0, received or 0
    prompt = sent if typed_prompt else 0
    return Workload(sent * times, received * times, prompt, usage.cached), assumed
