"""What a model's design means for running it, from the fields of its `config.json`.

The cache is sized as llama.cpp allocates it, at 16 bits.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

# A sliding layer also holds the batch that is being read.
_BATCH = 512
_MOST_LAYERS, _MOST_BYTES_A_TOKEN = 1000, 10**7
_FULL, _SLIDING, _NO_CACHE = "full", "sliding", "none"
_LAYER_KINDS = {
    **dict.fromkeys(("full_attention", "attention", "*"), _FULL),
    **dict.fromkeys(("sliding_attention", "chunked_attention"), _SLIDING),
    **dict.fromkeys(("linear_attention", "mamba", "conv", "moe", "mlp", "M", "E", "-"), _NO_CACHE),
}
# Every so many layers is a full one, where the file does not say so.
_FULL_EVERY = {"gemma2": 2, "gemma3": 6, "gemma3_text": 6, "cohere2": 4, "llama4_text": 4}
# Signs of a scheme that has no rule here.
_OTHER_SCHEMES = (
    *("block_configs", "attn_layer_period", "attn_layer_indices", "full_attn_idxs"),
    *("layer_group_size", "block_types", "ssm_cfg", "mamba_d_state", "state_size", "multi_query"),
)


@dataclass(frozen=True, slots=True)
class Shape:
    token_bytes: int  # of cache, in the layers that keep every token
    window_bytes: int = 0  # the same, in those that keep only the last `window`
    window: int = 0
    experts: bool | None = None
    active_b: float | None = None  # the billions of parameters that work on each token
    released_as: str | None = None  # a quantisation, if the weights have under 16 bits

    def cache_bytes(self, context: int) -> int:
        return self.token_bytes * context + self.window_bytes * min(context, self.window + _BATCH)


class _Fields:
    """A missing or senseless figure raises, so that it is never worked into a certainty."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values

    def count(self, *names: str, otherwise: float | None = None) -> float:
        value = next((self.values[n] for n in names if self.values.get(n) is not None), otherwise)
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 10**8:
            raise ValueError(names[0])
        return value

    @property
    def heads(self) -> float:
        return self.count("num_attention_heads")

    @property
    def cached_heads(self) -> float:
        return self.count("num_key_value_heads", "num_attention_groups", otherwise=self.heads)

    @property
    def head_size(self) -> float:
        return (self.values.get("head_dim") and self.count("head_dim")) or self.width / self.heads

    @property
    def width(self) -> float:
        return self.count("hidden_size")


def shape_of(config: Mapping[str, Any]) -> Shape | None:
    """None for a file that is malformed, or of a scheme that is not known."""
    inner = (config.get(key) for key in ("text_config", "llm_config", "language_config"))
    text = next((one for one in inner if isinstance(one, Mapping)), config)
    fields = _Fields(text)
    try:
        full, sliding, window = _cache(fields)
        if not 0 < full + sliding < _MOST_BYTES_A_TOKEN:
            return None
        experts = any("expert" in key and text[key] for key in text) or "moe_k" in text
        active = _active_b(fields) if experts else None
        return Shape(round(full), round(sliding), window, experts, active, _format(config, text))
    except (ValueError, TypeError, KeyError, AttributeError, ZeroDivisionError):
        return None


def _cache(fields: _Fields) -> tuple[float, float, int]:
    """The bytes for a token in the full layers and in the sliding ones, and the window."""
    values = fields.values
    window = int(fields.count("sliding_window", "attention_chunk_size", otherwise=0))
    window = 0 if values.get("use_sliding_window") is False else window
    if ratios := values.get("compress_ratios"):
        # Each layer has a window of its own, and one entry for every so many earlier tokens.
        entry, layers = 2 * fields.cached_heads * fields.head_size, _layer_count(fields)
        return sum(entry / ratio for ratio in ratios[:layers] if ratio), entry * layers, window
    kinds = Counter(_layer_kinds(fields, window))
    if not window:
        kinds[_FULL] += kinds.pop(_SLIDING, 0)
    return kinds[_FULL] * _full_layer(fields), kinds[_SLIDING] * _sliding_layer(fields), window


def _layer_count(fields: _Fields) -> int:
    if not 0 < (layers := int(fields.count("num_hidden_layers", "num_layers"))) <= _MOST_LAYERS:
        raise ValueError("num_hidden_layers")
    return layers


def _layer_kinds(fields: _Fields, window: int) -> list[str]:
    values = fields.values
    if listed := values.get("hybrid_override_pattern") or values.get("layers_block_type"):
        return [_LAYER_KINDS[kind] for kind in listed]
    layers = _layer_count(fields)
    if listed := values.get("layer_types"):
        kinds = [_LAYER_KINDS[kind] for kind in listed[:layers]]
        if len(kinds) < layers:
            raise ValueError("layer_types")
        # The last layers may reuse the cache of earlier ones.
        return kinds[: layers - int(fields.count("num_kv_shared_layers", otherwise=0))]
    if flags := values.get("hybrid_layer_pattern"):
        return [_SLIDING if flag else _FULL for flag in flags]
    if flags := values.get("attn_type_list"):
        return [_FULL if flag else _NO_CACHE for flag in flags]
    if linear := values.get("linear_attn_config"):
        return [_FULL] * len(linear["full_attn_layers"])
    if every := int(fields.count("full_attention_interval", otherwise=0)):
        return [_FULL] * (layers // every)
    if any(values.get(sign) for sign in _OTHER_SCHEMES):
        raise ValueError("an unknown scheme")
    usual = _FULL_EVERY.get(values.get("model_type", ""), 1)
    # With no pattern, llama.cpp keeps every token in every layer, whatever the window.
    full = (
        layers // int(fields.count("sliding_window_pattern", otherwise=usual)) if window else layers
    )
    return [_FULL] * full + [_SLIDING] * (layers - full)


def _full_layer(fields: _Fields) -> float:
    if fields.values.get("kv_lora_rank"):
        return 2 * (fields.count("kv_lora_rank") + fields.count("qk_rope_head_dim"))
    heads = fields.count("num_global_key_value_heads", otherwise=fields.cached_heads)
    keys = fields.count("global_head_dim", otherwise=fields.head_size)
    return 2 * heads * (keys + fields.count("v_head_dim", otherwise=keys))


def _sliding_layer(fields: _Fields) -> float:
    heads = fields.count("swa_num_key_value_heads", otherwise=fields.cached_heads)
    keys = fields.count("swa_head_dim", otherwise=fields.head_size)
    return 2 * heads * (keys + fields.count("swa_v_head_dim", otherwise=keys))


def _active_b(fields: _Fields) -> float | None:
    """Attention, the chosen and the shared experts, and the output head."""
    values, width = fields.values, fields.width
    if values.get("hybrid_override_pattern") or values.get("layers_block_type"):
        return None
    try:
        chosen = fields.count(
            "num_experts_per_tok", "num_experts_per_token", "top_k_experts", "moe_top_k", "moe_k"
        )
        inner = fields.count("moe_intermediate_size", "expert_hidden_dim", "intermediate_size")
        usual = int(values.get("model_type") == "llama4_text")
        shared = fields.count(
            "shared_expert_intermediate_size",
            "shared_intermediate_size",
            "share_expert_dim",
            otherwise=inner
            * fields.count("n_shared_experts", "num_shared_experts", otherwise=usual),
        )
        routed = fields.count("routed_expert_hidden_size", otherwise=width) * chosen * inner
        layer = _attention(fields) + 3 * (routed + width * shared)
        return round((_layer_count(fields) * layer + width * fields.count("vocab_size")) / 1e9, 1)
    except ValueError:
        return None


def _attention(fields: _Fields) -> float:
    width, heads = fields.width, fields.heads
    if not fields.values.get("kv_lora_rank"):
        outputs = fields.count("o_lora_rank", "q_lora_rank", otherwise=width)
        return 2 * fields.head_size * (outputs * heads + width * fields.cached_heads)
    keys, values = fields.count("qk_nope_head_dim"), fields.count("v_head_dim")
    queries = fields.count("q_lora_rank", otherwise=width) * heads * keys
    return queries + heads * (fields.count("kv_lora_rank") * (keys + values) + width * values)


def _format(config: Mapping[str, Any], text: Mapping[str, Any]) -> str | None:
    scheme = config.get("quantization_config") or text.get("quantization_config") or {}
    words = f"{scheme.get('quant_method')} {scheme.get('format')} {text.get('expert_dtype')}"
    groups = scheme.get("config_groups") or {}
    bits = {group["weights"]["num_bits"] for group in groups.values()}
    if "fp4" in words:
        return "MXFP4"
    if 4 in bits:
        return "INT4"
    return "FP8" if "fp8" in words or 8 in bits else None
