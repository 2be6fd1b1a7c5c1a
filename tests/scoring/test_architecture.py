import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.architecture import shape_of

GROUPED = {
    "num_hidden_layers": 32,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "hidden_size": 4096,
}
LAYER = 2 * 2 * 8 * 128  # keys and values, two bytes each


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, 32 * LAYER * 32_768),
        ({"num_key_value_heads": None}, 32 * 4 * LAYER * 32_768),
        ({"head_dim": 64}, 16 * LAYER * 32_768),
        ({"full_attention_interval": 4}, 8 * LAYER * 32_768),
        ({"kv_lora_rank": 512, "qk_rope_head_dim": 64}, 32 * 2 * 576 * 32_768),
        (
            {"sliding_window": 1024, "layer_types": ["sliding_attention", "full_attention"] * 16},
            16 * LAYER * (32_768 + 1024 + 512),
        ),
        ({"sliding_window": 1024, "use_sliding_window": False}, 32 * LAYER * 32_768),
        ({"hybrid_override_pattern": "M-M*" * 8}, 8 * LAYER * 32_768),
    ],
)
def test_each_scheme_keeps_what_its_formula_says(changes, expected):
    config = GROUPED | changes
    assert shape_of(config).cache_bytes(32_768) == expected
    assert shape_of({"text_config": config}).cache_bytes(32_768) == expected


@pytest.mark.parametrize(
    "changes",
    [
        {"num_hidden_layers": 10**9},
        {"num_hidden_layers": "many"},
        {"num_attention_heads": 0},
        {"layer_types": ["telepathy"] * 32},
        {"layer_types": ["full_attention"]},
        {"block_configs": [{}]},
    ],
)
def test_a_senseless_or_unknown_design_gives_no_shape(changes):
    assert shape_of(GROUPED | changes) is None


KEYS = [*GROUPED, "layer_types", "sliding_window", "compress_ratios", "quantization_config"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=3))
def test_no_file_crashes_the_reader(changes):
    shape = shape_of(GROUPED | changes)
    assert shape is None or shape.cache_bytes(8192) > 0
