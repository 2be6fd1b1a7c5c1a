"""Ask questions through the command layer, as a member would in private, and count the verdicts."""

import itertools
import json
from collections import Counter, defaultdict
from dataclasses import replace
from textwrap import indent

from benchmarks.questions.judging import DECLINED, RIGHT, WRONG, Answered, judge
from benchmarks.questions.reading import reader_of
from tests.support.harness import member, text_of

# One member for each question, so that none follows up on another's.
_members = (member(str(number), group=None) for number in itertools.count(10_000))


async def converse(bot, turns):
    origin, texts = next(_members), [""]
    failures = _failures(bot)
    for turn in turns:
        reply = await bot.layer.ask(turn, origin)
        texts.append(text_of(replace(reply, notes=(), buttons=())))
    return Answered(
        reading=reply.reading or reader_of(bot)(turns[-1]),  # An error carries none.
        text=texts[-1],
        refused=reply.failed or reply.baffled,
        crashed=_failures(bot) > failures,
        earlier_text=texts[-2],
    )


def _failures(bot):
    return sum(count for (_, outcome), count in bot.layer.answered.items() if outcome == "error")


async def score(bot, models, path, *, show_misses=False):
    by_kind, remarks = defaultdict(Counter), 0
    for question in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        text = question["text"]
        answered = await converse(bot, [text] if isinstance(text, str) else text)
        verdict, faults = judge(question, answered, models)
        by_kind[question["kind"]][verdict] += 1
        remarks += question["kind"] == "ordinary" and bool(answered.ignored)
        if show_misses and verdict != RIGHT:
            print(f"{verdict}, {question['kind']}: {text}\n  {'; '.join(faults)}")
            print(indent(answered.text.replace("\n\n", "\n"), "  | "))
    print(f"{path.name:<28}{RIGHT:>10}{DECLINED:>10}{WRONG:>10}")
    total = sum(by_kind.values(), Counter())
    for kind, counts in (*by_kind.items(), ("all", total)):
        print(f"  {kind:<26}{counts[RIGHT]:>10}{counts[DECLINED]:>10}{counts[WRONG]:>10}")
    shares = (f"{total[verdict] / total.total():>10.1%}" for verdict in (RIGHT, DECLINED, WRONG))
    print(f"  {f'of {total.total()}':<26}{''.join(shares)}")
    ordinary = by_kind["ordinary"].total()
    print(f"  ordinary with anything ignored: {remarks} of {ordinary} ({remarks / ordinary:.1%})")
    return total
