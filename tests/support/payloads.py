"""Small payloads in each source's wire format."""

import csv
import io
import json
import zipfile

from arro3.core import Array, DataType, Table
from arro3.io import write_parquet


def json_bytes(value):
    return json.dumps(value).encode()


def csv_bytes(rows):
    """`rows` are dicts with the same keys."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def zip_bytes(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in members.items():
            archive.writestr(zipfile.ZipInfo(name), body, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def parquet_bytes(rows):
    columns = {}
    for name in rows[0]:
        values = [row[name] for row in rows]
        is_text = any(isinstance(value, str) for value in values)
        columns[name] = Array(values, DataType.string() if is_text else DataType.float64())
    content = io.BytesIO()
    write_parquet(Table.from_pydict(columns), content, compression="snappy")
    return content.getvalue()


def epoch_run(version, score, **columns):
    """A row of a table that Epoch ran itself."""
    return {
        "Model version": version,
        "mean_score": score,
        "Best score (across scorers)": score,
        "Release date": "2026-07-24",
        "Organization": "",
        "stderr": 0.015,
        "Started at": "2026-11-20T18:40:39.000Z",
    } | columns


def arena_row(name, rating, **columns):
    return {
        "model_name": name,
        "organization": "",
        "license": "Proprietary",
        "rating": rating,
        "rating_lower": rating - 6,
        "rating_upper": rating + 6,
        "vote_count": 9000,
        "category": "overall",
        "leaderboard_publish_date": "2026-11-25",
    } | columns


def llm_stats_entry(model, score, **fields):
    return {
        "model_id": model,
        "model_name": model,
        "benchmark_score": score,
        "self_reported": True,
        "verified": False,
        "release_date": "2026-07-24",
    } | fields


def llm_stats_bytes(entries):
    return json_bytes({"max_score": 1.0, "total_models": len(entries), "entries": entries})


def kaggle_task(value, name="task", **fields):
    number = {"value": value, "confidenceInterval": 0.005, "hasConfidenceInterval": True}
    result = {
        "hasNumericResult": True,
        "numericResult": number,
        "evaluationDate": "2026-11-18T21:22:12.194052Z",
        "resultCase": "numericResult",
    }
    return {"benchmarkTaskName": name, "result": result | fields, "displayType": "percentages"}


def swe_bench_result(name, resolved, **fields):
    return {
        "name": name,
        "resolved": resolved,
        "date": "2026-11-10",
        "checked": True,
        "tags": ["System: Attempts - 1"],
    } | fields


def aa_page(models, version=4.1, *, has_more=False):
    pagination = {"page_size": 200, "has_more": has_more}
    return json_bytes(
        {"intelligence_index_version": version, "pagination": pagination, "data": models}
    )


def aa_model(name, index, run_cost=None, **evaluations):
    return {
        "id": name,
        "name": name,
        "evaluations": {"artificial_analysis_intelligence_index": index, **evaluations},
        "artificial_analysis_intelligence_index_cost": run_cost and {"total_cost": run_cost},
    }


def models_dev_listing(model, paid_in, paid_out, **fields):
    return {
        "id": model,
        "name": model,
        "modalities": {"input": ["text"], "output": ["text"]},
        "limit": {"context": 400_000, "output": 64_000},
        "cost": {"input": paid_in, "output": paid_out},
    } | fields


def openrouter_listing(model, prompt, completion, **fields):
    return {
        "id": model,
        "name": model,
        "context_length": 400_000,
        "architecture": {"input_modalities": ["text"], "output_modalities": ["text"]},
        "pricing": {"prompt": prompt, "completion": completion},
    } | fields


def shutdown(provider, model, day, *replacements):
    return {
        "provider": provider,
        "model_id": model,
        "shutdown_date": day,
        "replacement_models": replacements or None,
        "url": "https://example.com/deprecations",
    }
