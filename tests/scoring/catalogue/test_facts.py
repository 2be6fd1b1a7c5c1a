import pytest

from tests.support.catalogue_inputs import catalogue_of, offer, row

NAME = "gemma-4-12b"


def listed(fact, **by_host):
    offers = [offer(f"{host}/{NAME}", **{fact: value}) for host, value in by_host.items()]
    return getattr(catalogue_of(row(NAME), *offers).models[NAME], fact)


@pytest.mark.parametrize(
    ("by_host", "expected"),
    [
        ({"tiny": 8192, "small": 131_072, "siliconflow": 262_144}, 262_144),
        ({"tiny": 8192, "small": 131_072, "other": 128_000, "groq": 32_000}, 131_072),
        ({"tiny": 10**7, "groq": 131_072}, 131_072),
        ({"tiny": 8192}, None),
        ({"google": 32_000, "tiny": 8192, "small": 8192}, 32_000),
    ],
)
@pytest.mark.parametrize("fact", ["context", "max_output"])
def test_a_size_is_the_makers_or_most_hosts_and_never_one_small_hosts(fact, by_host, expected):
    assert listed(fact, **by_host) == expected


def test_a_host_has_one_vote_however_many_listings_it_has():
    regions = [offer(f"tiny/{region}/{NAME}", tools=False) for region in ("eu", "us", "jp")]
    others = [offer(f"{host}/{NAME}", tools=True) for host in ("small", "other")]
    assert catalogue_of(row(NAME), *regions, *others).models[NAME].tools


def test_what_no_listing_tells_is_not_known():
    assert listed("structured_output", google=None, groq=None) is None


@pytest.mark.parametrize(
    ("written", "classed", "expected"),
    [
        ("Apache-2.0", None, ("Apache 2.0", True)),
        ("CC-BY-NC-4.0", None, ("CC-BY-NC-4.0", False)),
        ("Modified MIT", True, ("Modified MIT", None)),
        ("Gemma license", None, ("Gemma", None)),
        (None, False, (None, False)),
    ],
)
def test_commercial_use_is_told_only_where_it_is_certain(written, classed, expected):
    said = row(NAME, licence=written, commercial_use=classed, open_weights=True)
    model = catalogue_of(said).models[NAME]
    assert (model.licence, model.commercial_use) == expected


def test_a_name_can_tell_a_mixture_of_experts_but_never_a_dense_model():
    models = catalogue_of("qwen3-30b-a3b", "mixtral-8x7b", "gpt-oss-20b").models
    assert {key: model.experts for key, model in models.items()} == {
        "qwen3-30b-a3b": True,
        "mixtral-8x7b": True,
        "gpt-oss-20b": None,
    }
