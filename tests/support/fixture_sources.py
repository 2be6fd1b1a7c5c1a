"""Every source's files for a dozen real model names. All figures are invented."""

import random
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import quote

from tests.support import payloads
from tests.support.payloads import csv_bytes, json_bytes


class Model(NamedTuple):
    id: str
    name: str
    maker: str
    provider: str
    released: str
    strength: float  # 0 to 1; every score follows from it
    input: float
    output: float
    open_weights: bool = False
    effort: str = ""

    def spelt(self, joint):
        return f"{self.id}{joint}{self.effort}" if self.effort else self.id

    @property
    def shown(self):
        return f"{self.name} ({self.effort})" if self.effort else self.name


MODELS = (
    Model(
        "claude-opus-5-5",
        "Claude Opus 5.5",
        "Anthropic",
        "anthropic",
        "2026-09-22",
        0.97,
        4,
        20,
        effort="max",
    ),
    Model(
        "gpt-5.6-sol", "GPT-5.6 Sol", "OpenAI", "openai", "2026-07-09", 0.89, 5, 30, effort="xhigh"
    ),
    Model(
        "claude-opus-5",
        "Claude Opus 5",
        "Anthropic",
        "anthropic",
        "2026-07-24",
        0.84,
        5,
        25,
        effort="max",
    ),
    Model("kimi-k3", "Kimi K3", "Moonshot AI", "moonshotai", "2026-07-16", 0.76, 3, 15, True),
    Model("gemini-3.1-pro", "Gemini 3.1 Pro", "Google", "google", "2026-02-19", 0.70, 2, 12),
    Model(
        "claude-sonnet-5", "Claude Sonnet 5", "Anthropic", "anthropic", "2026-06-30", 0.64, 2, 10
    ),
    Model("grok-4.5", "Grok 4.5", "xAI", "xai", "2026-07-08", 0.58, 2, 6),
    Model("qwen3.8-max", "Qwen3.8 Max", "Alibaba", "alibaba", "2026-08-03", 0.52, 2, 6),
    Model("glm-5.2", "GLM-5.2", "Z.ai", "zai", "2026-06-16", 0.45, 1.4, 4.4, True),
    Model(
        "deepseek-v4-pro",
        "DeepSeek V4 Pro",
        "DeepSeek",
        "deepseek",
        "2026-04-24",
        0.37,
        0.44,
        0.88,
        True,
    ),
    Model("gpt-5.6-luna", "GPT-5.6 Luna", "OpenAI", "openai", "2026-07-09", 0.28, 0.2, 1.2),
    Model(
        "mistral-large-3",
        "Mistral Large 3",
        "Mistral AI",
        "mistral",
        "2025-12-02",
        0.08,
        0.5,
        1.5,
        True,
    ),
)

IMAGE_MODELS, VIDEO_MODELS = (
    [
        Model(name, name, maker, "", "", 0.9 - 0.2 * n, 0, 0, n == 3)
        for n, (name, maker) in enumerate(kind)
    ]
    for kind in (
        [
            ("gpt-image-2 (medium)", "openai"),
            ("gemini-3-pro-image-2k (nano-banana-pro)", "google"),
            ("reve-2.1", "reve"),
            ("flux-2-dev", "bfl"),
        ],
        [
            ("dreamina-seedance-2.0-720p", "bytedance"),
            ("veo-3.1-audio", "google"),
            ("kling-v3-pro", "kling"),
            ("wan-v2.2-a14b", "alibaba"),
        ],
    )
)
MEDIA_MODELS = {
    "text_to_image": IMAGE_MODELS,
    "image_edit": IMAGE_MODELS,
    "text_to_video": VIDEO_MODELS,
    "image_to_video": VIDEO_MODELS,
}

# Each benchmark's scores for strengths 0 and 1.
EPOCH_RUNS = {
    "gpqa_diamond": (0.6, 0.95),
    "swe_bench_verified": (0.45, 0.86),
    "otis_mock_aime_2024_2025": (0.4, 0.99),
    "frontiermath": (0.02, 0.52),
    "simpleqa_verified": (0.2, 0.7),
    "chess_puzzles": (0.06, 0.6),
}
EPOCH_COPIES = {
    "hle_external": ("Accuracy", 0.05, 0.5),
    "arc_agi_2_external": ("Score", 0.02, 0.9),
    "weirdml_external": ("Accuracy", 0.3, 0.9),
    "apex_agents_external": ("Pass@1 score", 0.05, 0.45),
    "vending_bench_2_external": ("Score", 100, 11_000),
}
AA_WEIGHTS = {
    "terminalbench_v2_1": 16,
    "tau_banking": 14,
    "hle": 12,
    "aa_omniscience_accuracy": 8,
    "aa_omniscience_non_hallucination_rate": 4,
    "scicode": 8,
    "aa_lcr": 6,
    "gpqa_diamond": 6,
    "critpt": 6,
}


def score(model, benchmark, low, high):
    noise = random.Random(f"{model.id} {benchmark}").uniform(-0.02, 0.02)
    return round(low + (high - low) * min(max(model.strength + noise, 0), 1), 4)


def source_files(settings, models=MODELS):
    """Each URL in `settings` (the config's sources section), with the bytes that answer it."""
    return {
        settings.epoch.url: _epoch(models),
        **_arena(settings.arena, models),
        **_livebench(settings.livebench, models),
        **_llm_stats(settings.llm_stats, models),
        **_kaggle(settings.kaggle, models),
        **_artificial_analysis(settings.artificial_analysis, models),
        settings.swe_bench.url: _swe_bench(models),
        settings.livecodebench.url: _livecodebench(models),
        settings.mmlu_pro.url: _mmlu_pro(models),
        settings.alpaca_eval.url: _alpaca_eval(models),
        settings.mt_bench.url: _mt_bench(models),
        settings.models_dev.url: _models_dev(models),
        settings.openrouter.url: _openrouter(models),
        settings.deprecations.url: json_bytes([payloads.shutdown("OpenAI", "ada", "2024-01-04")]),
        settings.plans.url: _plans(models),
    }


def _epoch(models):
    def facts(model):
        return {"Release date": model.released, "Organization": model.maker}

    tables = {
        name: [payloads.epoch_run(m.spelt("_"), score(m, name, *span), **facts(m)) for m in models]
        for name, span in EPOCH_RUNS.items()
    }
    for name, (column, *span) in EPOCH_COPIES.items():
        tables[name] = [
            {"Model version": m.spelt("_"), column: score(m, name, *span), "Name": m.shown}
            | facts(m)
            for m in models
        ]
    tables["epoch_capabilities_index/eci_scores"] = [
        {"Model": m.name, "eci": score(m, "eci", 130, 165), "date": m.released} for m in models
    ]
    return payloads.zip_bytes({f"{name}.csv": csv_bytes(rows) for name, rows in tables.items()})


def _arena(settings, models):
    def row(model, board, category):
        facts = {
            "organization": model.maker,
            "license": "MIT" if model.open_weights else "Proprietary",
            "category": category,
        }
        if board == "agent":
            signed = {"model_name": model.shown, "score": score(model, board, -0.05, 0.25)}
            return signed | facts | {"leaderboard_publish_date": "2026-11-25"}
        rating = score(model, board + category, 1350, 1520)
        return payloads.arena_row(model.spelt("-"), rating, **facts)

    return {
        f"{settings.url}/{board}/latest-00000-of-00001.parquet": payloads.parquet_bytes(
            [
                row(model, board, category)
                for category in categories
                for model in MEDIA_MODELS.get(board, models)
            ]
        )
        for board, categories in settings.boards.items()
    }


def _plans(models):
    def row(name, usd, model, billions, **more):
        return {
            "plan_id": name.lower().replace(" ", "_"),
            "plan_name": name,
            "billing": "subscription",
            "price_usd": usd,
            "served_model": model,
            "monthly_tokens": billions * 10**9,
            "promo_until": "",
            "confidence": "medium",
            "data_date": "2026-11",
        } | more

    return csv_bytes(
        [
            row("Claude Pro", 20, "claude-opus-5.5", 1),
            row("Claude Pro", 20, "claude-sonnet-5", 4),
            row("Claude Max 5x", 100, "claude-opus-5.5", 6),
            row("ChatGPT Plus", 20, "gpt-5.6-sol", 2),
            row("Devin Pro", 5, "claude-opus-5.5", 9, promo_until="2026-10-31"),
            row("GLM Lite", 10, "glm-5.2", 2, plan_id="glm_lite_peak"),
            row("GLM Lite", 10, "glm-5.2", 3, plan_id="glm_lite_mid"),
            row("GLM Lite", 10, "glm-5.2", 4, plan_id="glm_lite_offpeak"),
            row("Opus API", "", "claude-opus-5.5", 0, billing="metered"),
        ]
    )


def _livebench(settings, models):
    def table(columns):
        return csv_bytes(
            [{"model": m.id} | {c: score(m, c, 60, 90) for c in columns} for m in models]
        )

    def categories(columns):
        return {column.replace("_", " ").title(): [column] for column in columns}

    weights = {"_overall_weights": {"Long Agentic": 2.0, "Coding": 1.5, "Design": 1.5}}
    v1 = f"{settings.v1_release:%Y_%m_%d}"
    files = {
        "": b'<!doctype html><script defer src="./static/js/main.5eed5eed.js"></script>',
        "static/js/main.5eed5eed.js": b'var a=["20261014","20261120"],draft="20261130";',
        "data/20261120/categories.json": json_bytes(categories(settings.categories) | weights),
        "data/20261120/table.csv": table(settings.categories),
        f"v1/categories_{v1}.json": json_bytes(categories(settings.v1_categories)),
        f"v1/table_{v1}.csv": table(settings.v1_categories),
    }
    return {settings.url + path: body for path, body in files.items()}


def _llm_stats(settings, models):
    def entry(model, board):
        return payloads.llm_stats_entry(
            model.id,
            score(model, board, 0.5, 0.95),
            model_name=model.name,
            organization_name=model.maker,
            release_date=model.released,
        )

    return {
        f"{settings.url}/{quote(board, safe='')}": payloads.llm_stats_bytes(
            [entry(model, board) for model in models]
        )
        for board in settings.boards
    }


def _kaggle(settings, models):
    def row(model, board):
        return {
            "modelVersionName": model.name,
            "modelVersionSlug": f"{model.id}-default",
            "taskResults": [payloads.kaggle_task(score(model, board, 0.5, 0.93))],
        }

    return {
        f"{settings.url}/{board}/leaderboard": json_bytes({"rows": [row(m, board) for m in models]})
        for board in settings.boards
    }


def _artificial_analysis(settings, models):
    free, pro = [], []
    for model in models:
        parts = {key: score(model, f"aa {key}", 0.2, 0.7) for key in AA_WEIGHTS}
        elo = score(model, "gdpval", 900, 1800)
        index = sum(AA_WEIGHTS[key] * parts[key] for key in parts) + 20 * (elo - 500) / 2000
        cost = round(model.output * score(model, "tokens", 90, 150), 2)
        facts = {"slug": model.id.replace(".", "-"), "model_creator": {"name": model.maker}}
        facts["release_date"] = model.released
        free.append(payloads.aa_model(model.shown, round(index, 1), cost) | facts)
        pro.append(payloads.aa_model(model.shown, index, cost, gdpval_aa_elo=elo, **parts) | facts)
    return {
        f"{settings.url}/free?page=1": payloads.aa_page(free[:8], has_more=True),
        f"{settings.url}/free?page=2": payloads.aa_page(free[8:]),
        f"{settings.url}?page=1": payloads.aa_page(pro),
    }


def _swe_bench(models):
    results = [
        payloads.swe_bench_result(f"mini-SWE-agent + {m.shown}", score(m, "swe", 45, 82))
        for m in models
    ]
    results.append(payloads.swe_bench_result(f"Tuned Agent + {models[-1].name}", 95))
    return json_bytes({"leaderboards": [{"name": "Verified", "results": results}]})


def _livecodebench(models):
    performances = [
        {
            "question_id": f"q{number}",
            "model": model.shown,
            "date": 1_793_000_000_000 + number,
            "pass@1": score(model, f"lcb{number}", 40, 90),
        }
        for model in models
        for number in range(4)
    ]
    listed = [{"model_name": m.spelt("__"), "model_repr": m.shown} for m in models]
    return json_bytes({"performances": performances, "models": listed})


def _mmlu_pro(models):
    return csv_bytes(
        [
            {"Models": m.name, "Data Source": "Self-Reported", "Overall": score(m, "p", 0.7, 0.9)}
            for m in models
        ]
    )


def _alpaca_eval(models):
    return csv_bytes(
        [
            {"": m.id, "mode": "verified", "length_controlled_winrate": score(m, "a", 30, 70)}
            for m in models
        ]
    )


def _mt_bench(models):
    return csv_bytes(
        [{"Model": m.id, "MT-bench\n(multi-turn)": score(m, "t", 8, 9.6)} for m in models]
    )


def _models_dev(models):
    providers = defaultdict(lambda: {"doc": "https://example.com/pricing", "models": {}})
    for model in models:
        facts = {"name": model.name, "release_date": model.released}
        facts["open_weights"] = model.open_weights
        official = payloads.models_dev_listing(model.id, model.input, model.output, **facts)
        official["cost"]["cache_read"] = round(model.input / 10, 4)
        providers[model.provider]["models"][model.id] = official
        if model.open_weights:
            prices = round(model.input * 0.8, 4), round(model.output * 0.9, 4)
            cheaper = payloads.models_dev_listing(model.id, *prices, **facts)
            providers["deepinfra"]["models"][model.id] = cheaper
            plan = payloads.models_dev_listing(model.id, 0, 0, **facts)
            providers[f"{model.provider}-coding-plan"]["models"][model.id] = plan
    return json_bytes(providers)


def _openrouter(models):
    listings = [
        payloads.openrouter_listing(
            f"{m.provider}/{m.id}",
            f"{m.input / 1e6:.10f}",
            f"{m.output / 1e6:.10f}",
            name=f"{m.maker}: {m.name}",
        )
        for m in models
    ]
    return json_bytes({"data": listings})
