"""For what only owners and operators read, and for stored logs. It is never translated."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
