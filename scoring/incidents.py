"""What a maker's status page reported. It is stored, so a field may be added but not renamed."""

from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from scoring.catalogue.entries import Model


class Reach(StrEnum):
    """Whose answers an incident stops or slows."""

    ALL = "all"  # the maker's models in general
    NAMED = "named"  # some of the maker's models, which the catalogue may not know
    OTHERS = "others"  # another lab's models, served by this page's owner
    SIDE = "side"  # no model's: billing, logins, a side product, planned maintenance


class Incident(Struct, frozen=True):
    maker: str  # whose page it is on
    id: str
    title: str
    started: datetime
    resolved: datetime | None = None
    impact: str | None = None  # none, minor, major, critical or maintenance, where the page says
    url: str = ""
    components: tuple[str, ...] = ()
    reach: Reach = Reach.ALL
    models: tuple[str, ...] = ()  # the ids that it names
    implied: tuple[str, ...] = ()  # the ids of a line that it names with no version, as "Opus"
    reopened: tuple[datetime, ...] = ()  # each time that it was found open after it had ended
    end_missed: bool = False  # it ended while nobody looked, at some time before `resolved`

    @property
    def length(self) -> timedelta | None:
        """None while it is open, and where the time of its end is not known."""
        if self.resolved and self.resolved > self.started and not self.end_missed:
            return self.resolved - self.started
        return None

    def names(self, model: Model) -> bool:
        return model.id in self.models or model.id in self.implied

    def touches(self, model: Model) -> bool:
        """Whether the model's own maker reports trouble with it."""
        if model.maker != self.maker:
            return False
        return self.reach is Reach.ALL or (self.reach is Reach.NAMED and self.names(model))
