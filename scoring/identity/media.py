"""Which image or video model a board's name means. Settings, sizes and nicknames fold into one."""

import re
from typing import NamedTuple

_NOTE = re.compile(r"\(([^)]*)\)|\[[^]]*\]")
_DATE = re.compile(r"\b20\d\d-?\d\d-?\d\d\b")
_SETTING = re.compile(
    r"-(?:\d{3,4}p|[1248]k|audio|preview|exp|fal|high-res|high-fidelity|fp8|generate-\d{3}"
    r"|generation|prompt-extend|instruct|latest|[ti]2v)(?=-|$)|(?<=\d)-quality(?=-|$)|^dreamina-"
)
_TO_IMAGE = re.compile(r"\b[ti]2i\b")
_GLUED = re.compile(r"\b([a-z]{3,})(\d[\d.]*)\b")
_VERSION = re.compile(r"v?(\d+(?:\.\d+)*?)(?:\.0)?")
_NICKNAMES = {
    "gemini-2.5-flash-image": "nano-banana",
    "gemini-3-pro-image": "nano-banana-pro",
    "gemini-3.1-flash-image": "nano-banana-2",
    "gemini-3.1-flash-lite-image": "nano-banana-2-lite",
}
_SAME = {
    "stable-diffusion-35-large": "stable-diffusion-3.5-large",
    "sora": "sora-1",
    "imagen-ultra-4": "imagen-4-ultra",
    **{nickname: name for name, nickname in _NICKNAMES.items()},
}
_WRITTEN = (
    *("GPT", "ChatGPT", "FLUX", "MAI", "GLM", "LTX", "DALL", "HiDream", "MiniMax", "PixVerse"),
    *("HappyHorse", "SeedEdit", "Text2Image", "Step1X"),
)
_CASES = {word.casefold(): word for word in _WRITTEN}


class MediaName(NamedTuple):
    id: str
    shown: str
    line: tuple[str, ...]  # its words but for the version
    version: tuple[int, ...]


def read_media_name(written: str) -> MediaName:
    folded = written.casefold()
    text = "-".join(
        _DATE.sub(" ", _NOTE.sub(" ", folded)).replace("_", " ").replace("·", " ").split()
    )
    text = _GLUED.sub(r"\1-\2", _TO_IMAGE.sub("image", _SETTING.sub("", text.strip("-"))))
    model_id = "-".join(_plain(word) for word in text.split("-") if word) or folded
    model_id = _SAME.get(model_id, model_id)
    # A note of several words, such as (nano-banana-3), is a nickname. One word is a setting.
    notes = (note.replace(" ", "-") for note in _NOTE.findall(folded))
    noted = next((note for note in notes if re.fullmatch(r"[a-z]+-[a-z][\w.-]*", note)), "")
    is_nickname = noted and not _SETTING.search(f"-{noted}") and "search" not in noted
    known_as = _NICKNAMES.get(model_id) or (noted if is_nickname else model_id)
    words = model_id.split("-")
    number = next((word for word in words if _VERSION.fullmatch(word)), "1")
    return MediaName(
        model_id,
        " ".join(map(_as_written, known_as.split("-"))).replace("DALL E", "DALL-E"),
        tuple(word for word in words if word != number),
        # 2512 is a month of the first version.
        (1, int(number)) if re.fullmatch(r"\d{4}", number) else tuple(map(int, number.split("."))),
    )


def _plain(word: str) -> str:
    version = _VERSION.fullmatch(word)
    return version[1] if version else word


def _as_written(word: str) -> str:
    return _CASES.get(word) or (word.capitalize() if word.isalpha() else word.upper())
