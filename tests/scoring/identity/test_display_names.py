"""A board that changes from slugs to display names splits no model."""

import pytest

from tests.support.catalogue_inputs import models_of, offer


@pytest.mark.parametrize(
    ("slug", "shown"),
    [
        ("amazon-nova-premier-v1.0", "Amazon Nova Premier 1.0"),
        ("mimo-v2.5-pro", "MiMo 2.5 Pro"),
        ("dolly-v2-7b", "Dolly 2.0 7B"),
        ("grok-5-beta2", "Grok 5 Beta 2"),
        ("codellama-13b-instruct", "Code Llama 13B Instruct"),
    ],
)
def test_both_spellings_are_one_model(slug, shown):
    assert len(set(models_of(slug, shown))) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("Grok 5 Beta 1", "Grok 5 Beta 2"),
        ("Amazon Nova Premier 1.0", "Amazon Nova Premier 2.0"),
        ("mistral-7b-v0.2", "mistral-7b-v0.3"),
    ],
)
def test_other_versions_stay_apart(names):
    assert len(set(models_of(*names))) == 2


@pytest.mark.parametrize(
    ("first_sold", "expected"), [("2027-03-05", "deepseek-v5"), ("2027-01-08", "deepseek-v5-0305")]
)
def test_the_build_of_the_day_that_the_plain_name_went_on_sale_is_the_first(first_sold, expected):
    sold = offer("novita/deepseek-v5", released=first_sold)
    found = models_of("DeepSeek-V5-20270305", "DeepSeek-V5-20270520", sold)
    assert found == [expected, "deepseek-v5-0520"]
