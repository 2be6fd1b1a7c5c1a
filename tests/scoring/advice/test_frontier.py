from scoring.advice.frontier import frontier
from scoring.advice.shortlist import shortlist
from tests.support.staged import model, row, staged


def drawn(prices, most=None, *, with_replaced=False):
    scores = {"top": 90, "old": 80, "twin": 80, "older": 70, "cheap": 60}
    boards = {
        "intelligence": [row(*pair) for pair in scores.items()],
        "cost": [row(*pair) for pair in prices.items()],
        "value": [row("old", 99), row("cheap", 70), row("top", 50)],
    }
    models = [model(name, legacy=name.startswith("old")) for name in scores]
    survey = staged(models, boards)
    ranking = survey.boards.get("intelligence", "intelligence")
    return frontier(shortlist(survey, ranking, with_replaced=with_replaced), most)


def test_a_legacy_model_is_drawn_only_on_the_line_and_never_recommended():
    answer = drawn({"cheap": 1, "old": 2, "older": 3, "twin": 4, "top": 9})
    points = [(point.model.id, point.efficient) for point in answer.points]
    assert points == [("cheap", True), ("old", True), ("twin", False), ("top", True)]
    assert answer.best_value.id == "cheap"
    assert len(drawn({"cheap": 1, "old": 2, "older": 3}, with_replaced=True).points) == 3


def test_a_limit_keeps_the_smartest_and_no_price_gives_no_answer():
    answer = drawn({"cheap": 1, "old": 2, "twin": 4, "top": 9}, most=2)
    assert [point.model.id for point in answer.points] == ["old", "top"]
    assert drawn({}) is None
