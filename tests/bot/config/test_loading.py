import random
import re

import pytest

from bot.config.loading import load_config
from bot.config.secrets import load_secrets
from bot.errors import UserError
from tests.support.process import ROOT


def test_a_file_holds_only_what_differs(tmp_path, config):
    path = tmp_path / "mine.toml"
    path.write_text("[perception]\nwindow_days = 7\n")
    mine = load_config(path)
    assert mine.perception == config.perception.model_copy(update={"window_days": 7})
    assert mine.ranking == config.ranking


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_bytes("# café\r\n[bot]\r\npage_size = 5\r\n".encode(encoding))
    assert load_config(path).bot.page_size == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "[perception]\nvote_wieght = 1",
            r"perception\.vote_wieght \(did you mean vote_weight\?\)",
        ),
        ("[percepton]\nwindow_days = 1", "unknown key percepton"),
        ("[perception]\nvote_weight = nan", r"perception\.vote_weight"),
        ("[ranking.tasks.coding]\nlivecodebench = -30", r"ranking\.tasks\.coding\.livecodebench"),
        ("[ranking.tasks.coding]\nswe_bench = 30", r"ranking\.tasks\.coding\.swe_bench"),
        ("[benchmarks.hle]\nfronteir = true", r"benchmarks\.hle\.fronteir"),
        ("[bot]\nowners = [123]", r"bot\.owners.*discord:"),
        ("[bot]\npage_size = 0", r"bot\.page_size"),
        ("[bot\n", "not valid TOML.*line 1"),
        ("[bot]\nowners = [\n\n", "line 2, at or after owners"),
        ("[bot]\nowners = [\n'discord:1',\n]\n\npage_size = true", r"line 6: bot\.page_size"),
        ("[[bot.links]]\nlabel = 'a'\n[[bot.links]]\nlabel = 1", r"line 1: bot\.links\.0\.url"),
        ("\n[ranking.tasks.math]\nhle = 1\nhlee = 1", r"line 4: ranking\.tasks\.math\.hlee"),
        ("[bot]\naudit_days = 9999999", r"line 2: bot\.audit_days is too large"),
        ("[sources.operator]\nfile = '~nobody-here/a.csv'", r"line 2: sources\.operator\.file"),
        ("a = " + "[" * 5000, "too deeply nested"),
        ("#" * 1_000_001, "over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_its_key(tmp_path, text, cause):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    with pytest.raises(UserError, match=cause):
        load_config(path)


@pytest.mark.parametrize(
    "table",
    [
        *("catalogue.aliases", "catalogue.legacy", "catalogue.maker_groups", "catalogue.products"),
        *("local.memory.bits", "catalogue.released", "sources.kaggle.boards", "benchmarks"),
    ],
)
@pytest.mark.parametrize(
    "line",
    [
        *('backup_dir = "elsewhere"', "page_size = 5", "enabled = false", 'file = "own.csv"'),
        *('owners = ["discord:1"]', 'privacy_ulr = "https://example.com"'),
    ],
)
def test_a_setting_under_a_table_of_free_keys_is_refused(tmp_path, table, line):
    (path := tmp_path / "mine.toml").write_text(f"# Mine\n[{table}]\n{line}\n")
    with pytest.raises(UserError, match=rf"line 3: {line.split()[0]} .* belongs under"):
        load_config(path)


def test_a_setting_added_to_the_end_of_the_example_is_refused(tmp_path):
    lines = [*(ROOT / "example.toml").read_text().splitlines(), 'default_method = "zscore"']
    (path := tmp_path / "mine.toml").write_text("\n".join(lines))
    with pytest.raises(UserError, match=rf"line {len(lines)}: default_method .* \[ranking\]"):
        load_config(path)


def test_an_alias_may_share_a_word_with_a_setting(tmp_path):
    (path := tmp_path / "mine.toml").write_text('[ranking.board_aliases]\ncontext = "long-context"')
    assert load_config(path).ranking.board_aliases["context"] == "long-context"


SLIPS = [
    *(
        "",
        "0",
        "-1",
        "1e300",
        "1e-300",
        "nan",
        "9" * 5000,
        "true",
        '""',
        '"x"',
        '"~x/("',
        "x",
        "[]",
    ),
    *("[1]", '["x"]', "[[]]", "{}", "{ x = 1 }", "2026-01-01", "07:00:00", "[", '"', "1, 2"),
]


@pytest.mark.slow
def test_any_slip_loads_or_is_refused_with_a_line(tmp_path):
    chance, path = random.Random(82), tmp_path / "mine.toml"
    settings = (ROOT / "config.toml").read_text(encoding="utf-8").splitlines()
    keyed = [n for n, line in enumerate(settings) if re.match(r"\w+ = .*[^\[]$", line)]
    refusals = []
    for _ in range(60):
        lines, place = list(settings), chance.choice(keyed)
        if chance.random() < 0.25:
            lines.insert(chance.choice(keyed), lines.pop(place))
        else:
            lines[place] = f"{lines[place].split()[0]} = {chance.choice(SLIPS)}"
        path.write_text("\n".join(lines), encoding="utf-8")
        try:
            load_config(path)
        except UserError as error:
            refusals.append(str(error))
    assert len(refusals) > 30
    assert [text for text in refusals if not re.search(r"line \d+", text)] == []


def test_secrets_read_as_people_save_them_and_the_environment_wins(tmp_path):
    path = tmp_path / ".env"
    path.write_bytes(
        '\ufeffDISCORD_TOKEN = "a$b" \r\nexport TELEGRAM_TOKEN=file\r\nAA_API_KEY=\r\n'.encode()
    )
    secrets = load_secrets(path, {"TELEGRAM_TOKEN": " '1:env' "})
    assert secrets.values() == ["a$b", "1:env"]
    assert "a$b" not in repr(secrets)
