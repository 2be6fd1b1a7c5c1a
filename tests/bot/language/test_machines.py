import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.language import machines
from bot.language.printing import machine_phrases
from scoring.advice.machines import Machine
from scoring.sizes import Size
from tests.support.language import taking

take_machine = taking(machines.take_machine)

MACHINES = {
    "24gb": (24, "gpu", None),
    "12 gigs": (12, "gpu", None),
    "24g": (24, "gpu", None),
    "under 8gb vram": (8, "gpu", None),
    "rtx 4090": (24, "gpu", None),
    "nvidia geforce rtx4070ti super": (16, "gpu", None),
    "4090 laptop": (16, "gpu", None),
    "3060": (8, "gpu", None),
    "3060 12gb": (12, "gpu", None),
    "3060-12gb": (12, "gpu", None),
    "2x3090": (48, "gpu", None),
    "dual 3090s": (48, "gpu", None),
    "2x3090 48gb": (48, "gpu", None),
    "2x 3060 12gb": (24, "gpu", None),
    "3090 + 3060 12gb": (36, "gpu", None),
    "h100 x8": (640, "gpu", None),
    "7900xtx": (24, "gpu", None),
    "7900 xt": (20, "gpu", None),
    "rtx 9999 8gb": (8, "gpu", None),
    "4090 64gb": (24, "gpu", 64),
    "(rtx 3060, 12gb vram + 32gb ram)": (12, "gpu", 32),
    "vram: 12gb, ram 32gb": (12, "gpu", 32),
    "16gb ram": (16, "ram", None),
    "cpu only 32gb": (32, "ram", None),
    "1tb ram": (1024, "ram", None),
    "m4 mac 64gb": (64, "unified", None),
    "macbook pro m3 max 36gb": (36, "unified", None),
    "macbook air 16gb ram": (16, "unified", None),
    "16gb m1": (16, "unified", None),
    "mac mini m4 pro": (24, "unified", None),
    "strix halo 128gb": (128, "unified", None),
}


@pytest.mark.parametrize("text", MACHINES)
def test_memory_is_read_and_the_other_words_stay(text):
    machine, rest = take_machine(f"coding {text} 32k context")
    assert (machine.memory_gb, machine.kind, machine.ram_gb) == MACHINES[text]
    assert [word for word in rest.split() if word.isalnum()] == ["coding", "32k", "context"]


@pytest.mark.parametrize(
    "text", [*MACHINES, "local", "mac", "<4b", "8b", "7b-14b", "70b+", "24gb q2", "iq2_xxs", "fp16"]
)
def test_phrases_read_back(text):
    machine, _ = take_machine(text)
    assert take_machine(" ".join(machine_phrases(machine)))[0] == machine


def test_only_a_card_of_several_sizes_is_assumed():
    assumed = [take_machine(text)[0].assumed for text in ("3060", "3060 8gb", "4090", "m4")]
    assert assumed == [True, False, False, True]


def test_cards_to_choose_between_are_not_added_up():
    assert take_machine("3090 or 4090")[0].memory_gb == 24


@pytest.mark.parametrize("text", ["local", "locally", "offline", "ollama", "self-hosted"])
def test_local_alone_sets_no_limit(text):
    assert take_machine(text) == (Machine(), "")


@pytest.mark.parametrize(
    "text",
    [
        *("minimax m3", "minimax-m3", "is m3 nerfed", "m2.7", "best of 2026", "$500", "$4090"),
        *("4k context", "500 messages", "3090 tokens", "1b tokens", "q2 2026", "m:3090", "on 5g"),
        *("a 2gb file", "local news", "under $2"),
    ],
)
def test_other_figures_are_no_hardware(text):
    assert take_machine(text) == (None, text)


@pytest.mark.parametrize(
    ("text", "admitted"),
    [
        ("under 32b", [8, 9]),
        ("<= 32b", [8, 9, 32]),
        ("32b or less", [8, 9, 32]),
        ("32b", [8, 9, 32, 35]),
        ("8b", [8]),
        ("<4b", []),
        ("9b-32b", [9, 32]),
        ("over 32b", [32, 35]),
    ],
)
def test_size_limits_go_by_the_size_that_a_model_is_sold_under(text, admitted):
    sizes = [Size(total, None, "epoch", int(total)) for total in (8.2, 9, 32.8, 35)]
    limit = take_machine(text)[0].size
    assert [size.named_b for size in sizes if limit.admits(size, 0.1)] == admitted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "Memory must be") for text in ("0gb", "-8gb", "1e99gb", "900tb", "0x3090")),
        *((text, "size must be") for text in ("under 0b", "under -3b", "9999999b")),
        ("rtx 9999", "RTX 9999 is not known"),
    ],
)
def test_impossible_sizes_name_their_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        take_machine(text)


PIECES = ["24gb", "3060", "2x", "m4", "mac", "ram", "+", "8", "b", "-", "under", "q2", ",", "vram"]


@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["", " "]))
def test_whatever_is_read_reads_back(pieces, joint):
    try:
        machine, _ = take_machine(joint.join(pieces))
    except UserError:
        return
    if machine:
        assert take_machine(" ".join(machine_phrases(machine)))[0] == machine
