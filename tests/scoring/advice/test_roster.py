from scoring.advice.roster import MOST_LISTED, roster
from tests.support.staged import family, model, row, staged


def test_current_members_are_listed_best_first_with_their_places_among_all_makers():
    models = [model("rival"), model("big", (5, 9)), model("small"), model("new", None)]
    models.append(model("old", successor="big"))
    rows = [row("rival", 99), row("big", 90), row("old", 85), row("small", 70)]
    members = family("small", "big", "old", "new", current=("small", "big", "new"))
    found = roster(staged(models, {"overall": rows}), members, "overall")
    assert [(one.model.id, one.place) for one in found.entries] == [
        ("big", 2),
        ("small", 3),
        ("new", None),
    ]
    assert (found.best.id, found.left_out) == ("big", 1)
    assert [price.input for price in found.prices] == [1, 5]


def test_a_family_with_no_scores_has_no_best_and_a_long_one_is_cut():
    names = [f"m{n}" for n in range(MOST_LISTED + 2)]
    found = roster(staged(map(model, names)), family(*names), "overall")
    assert (found.best, len(found.entries), found.left_out) == (None, MOST_LISTED, 2)


def test_a_retired_model_is_never_a_familys_best():
    survey = staged([model("gone", retired=True)], {"overall": [row("gone", 90)]})
    assert roster(survey, family("gone"), "overall").best is None
