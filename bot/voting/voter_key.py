"""The secret that turns a person's id into a hash, so that ids are never stored."""

import hashlib
import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from bot.chat.origin import Origin
from bot.errors import UserError
from bot.languages import translated
from storage import follows

KEY_FILE = "voter.key"


class VoterKey:
    def __init__(self, secret: str) -> None:
        self.secret = secret

    @classmethod
    def load(cls, data_dir: Path, from_environment: str = "") -> "VoterKey":
        """The environment's key if there is one, otherwise the data folder's, made on first use."""
        if from_environment:
            return cls(from_environment)
        path = data_dir / KEY_FILE
        try:
            if not path.exists():
                _create(path)
            secret = path.read_text(encoding="utf-8").strip()
        except OSError as error:
            raise UserError(f"Cannot use the voter key {path}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise UserError(f"{path} is damaged. Restore it from a backup") from None
        if not secret:
            raise UserError(
                f"{path} is empty. Restore it from a backup, or delete it for a new key"
            )
        return cls(secret)

    def digest(self, text: str) -> bytes:
        # `hmac.digest` would give up the GIL, and a busy bot waits long to get it back.
        mac = hmac.new(self.secret.encode(), text.encode(errors="replace"), hashlib.sha256)
        return mac.digest()[:16]

    def voter(self, person: str) -> int:
        """63 bits: a SQLite integer, and too many for two people to collide."""
        return int.from_bytes(self.digest(person)[:8]) >> 1

    def voter_of(self, origin: Origin) -> int:
        if origin.person is None:
            raise UserError(
                translated(
                    "This needs your own account: bots, channels and anonymous admins cannot vote."
                )
            )
        return self.voter(origin.person)

    def follower_key(self, origin: Origin) -> str:
        return follows.key_of(origin.platform, self.voter_of(origin))


def _create(path: Path) -> None:
    # Linked into place whole, so neither a crash nor a second process can leave half a key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, encoding="utf-8") as draft:
        draft.write(secrets.token_hex(32) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
