import pytest

from scoring.identity.media import read_media_name


@pytest.mark.parametrize(
    ("names", "model", "shown"),
    [
        (["gpt-image-2 (medium)", "GPT Image 2 (high)"], "gpt-image-2", "GPT Image 2"),
        (
            [
                "gemini-3-pro-image-2k (nano-banana-pro)",
                "gemini-3-pro-image-preview",
                "Nano Banana Pro",
            ],
            "gemini-3-pro-image",
            "Nano Banana Pro",
        ),
        (["gemini-4-image (nano-banana-3) [web-search]"], "gemini-4-image", "Nano Banana 3"),
        (["dreamina-seedance-2.0-720p", "seedance-v2-1080p"], "seedance-2", "Seedance 2"),
        (["wan2.7-t2v", "wan2.7-i2v"], "wan-2.7", "Wan 2.7"),
        (["wan2.6-t2i", "wan2.6-image"], "wan-2.6-image", "Wan 2.6 Image"),
        (["veo-3.1-fast-audio-1080p"], "veo-3.1-fast", "Veo 3.1 Fast"),
        (["flux-3-video", "flux-3-video-20260811"], "flux-3-video", "FLUX 3 Video"),
    ],
)
def test_settings_sizes_and_nicknames_fold_into_one_model(names, model, shown):
    assert {read_media_name(name)[:2] for name in names} == {(model, shown)}


@pytest.mark.parametrize("name", ["()", "-", "(a) [b]", "v", "1.", "9" * 200])
def test_an_odd_name_still_has_an_id(name):
    assert read_media_name(name).id
