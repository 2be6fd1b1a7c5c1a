"""What a child process tells its parent. Each is pickled, and sent after its length."""

import struct
from typing import NamedTuple

LENGTH = struct.Struct("!Q")


class Logged(NamedTuple):
    record: dict[str, object]  # for `logging.makeLogRecord`


class Progress(NamedTuple):
    line: str


class Returned(NamedTuple):
    value: object


class Raised(NamedTuple):
    error: Exception


class ChildError(Exception):
    """The message follows the name of the work, as in "Scoring crashed", and is fit for a chat."""
