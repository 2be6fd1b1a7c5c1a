"""Score the reading alone against labels, and time it."""

import json
import statistics
import time
import zlib
from collections import defaultdict

from bot.commands import asking

ON_TOPIC, OFF_TOPIC = "on-topic read right", "off-topic declined"


def reader_of(bot):
    """From a question to what `ask --json` prints."""
    services = bot.services
    spelling = services.snapshot.names.spelling
    return lambda text: asking.read(services, text).data(spelling, services.clock.now())


def labelled(path):
    """Each with one right intent and, where it has one, task."""
    return [
        label | {key: [label[key]] for key in ("intent", "task") if key in label}
        for label in _lines(path)
    ]


def titles(path, half):
    """Real forum titles. Half 0 is the working half."""
    return [
        title | {"limits": {key: title[key] for key in ("open", "memory_gb") if key in title}}
        for title in _lines(path)
        if zlib.crc32(title["text"].encode()) % 2 == half
    ]


def _lines(path):
    return map(json.loads, path.read_text(encoding="utf-8").splitlines())


def is_right(label, read):
    """Intent, task and limits together. Only the labelled fields count."""
    return (
        read["intent"] in label["intent"]
        and read["task"] in label.get("task", [read["task"]])
        and all(read["limits"][key] == value for key, value in label.get("limits", {}).items())
    )


def marks(reader, labels, *, show_misses=False):
    """Whether each was read right, by topic, and by topic and kind."""
    groups = defaultdict(list)
    for label in labels:
        read = reader(label["text"])
        right = is_right(label, read)
        topic = OFF_TOPIC if label["intent"] == ["unknown"] else ON_TOPIC
        groups[topic].append(right)
        if "kind" in label:
            groups[f"{topic}, {label['kind']}"].append(right)
        if show_misses and not right:
            print(f"{label}\n  {read['intent']} {read['command']}, ignored {read.get('ignored')}")
    return groups


def score(reader, name, labels, *, show_misses=False):
    cuts = statistics.quantiles([_timed(reader, label["text"]) for label in labels], n=100)
    groups = marks(reader, labels, show_misses=show_misses)
    print(name)
    for group, right in sorted(groups.items()):
        print(f"  {group}: {sum(right)} of {len(right)} ({statistics.mean(right):.1%})")
    print(f"  median {1000 * cuts[49]:.2f} ms, 99th percentile {1000 * cuts[98]:.2f} ms")


def growth(reader):
    """The worst ratio of the time for 500 characters to that for 125. Linear is 4."""

    def fastest(text):
        return min(_timed(reader, text) for _ in range(5))

    units = ["a ", "best ", "opus 5 vs ", "1", "9 ", "$1 ", "is it ", "(", "why is ", "24gb ", "-"]
    worst = max(fastest((unit * 500)[:500]) / fastest((unit * 125)[:125]) for unit in units)
    print(f"4 times the text takes at most {worst:.1f} times as long")


def _timed(reader, text):
    """Processor time, which other work on the machine does not add to."""
    began = time.thread_time()
    reader(text)
    return time.thread_time() - began
