"""Why a model feels nerfed. The keys are stored, so they may be added to but not renamed."""

from bot.languages import later

REASONS = {
    "mistakes": later("More mistakes"),
    "lazy": later("Skips work"),
    "ignores": later("Ignores instructions"),
    "forgets": later("Forgets context"),
    "refuses": later("Refuses more"),
    "slow": later("Slower"),
    "limits": later("Tighter limits"),
}
