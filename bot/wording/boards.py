"""What boards are called."""

from bot.languages import Language, current_language, later, translated

_TASKS = {
    "overall": later("overall"),
    "coding": later("coding"),
    "math": later("math"),
    "knowledge": later("knowledge"),
    "conversation": later("conversation"),
    "agents": later("agents"),
    "writing": later("writing"),
    "vision": later("vision"),
    "long-context": later("long context"),
    "webdev": later("web development"),
    "documents": later("documents"),
    "business": later("business"),
    "law": later("law"),
    "medicine": later("medicine"),
    **{
        f"in-{name.casefold()}": name
        for name in (
            later("Chinese"),
            later("French"),
            later("German"),
            later("Japanese"),
            later("Korean"),
            later("Polish"),
            later("Russian"),
            later("Spanish"),
        )
    },
    "image": later("making images"),
    "image-edit": later("editing images"),
    "image-edit-multi": later("combining images"),
    "video": later("making videos"),
    "image-to-video": later("animating images"),
    "image-photos": later("photos"),
    "image-portraits": later("portraits"),
    "image-art": later("art"),
    "image-cartoons": later("cartoons"),
    "image-text": later("text in images"),
    "image-design": later("logos and design"),
    "image-3d": later("3D renders"),
    "index": later("index"),
    "intelligence": later("intelligence"),
    "cost": later("cost"),
    "value": later("value"),
    "perception": later("perception"),
}


def task_name(board: str) -> str:
    """In a sentence. An operator's own board keeps its name."""
    return translated(_TASKS.get(board, "")) or board.replace("_", " ").replace("-", " ")


def board_name(board: str) -> str:
    """As a label. In English that is the word to type."""
    is_english = current_language() is Language.ENGLISH
    return board.replace("_", " ") if is_english else task_name(board)
