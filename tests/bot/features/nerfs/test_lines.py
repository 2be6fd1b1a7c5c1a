"""Each variant of a sentence is a template of its own, so each must be filled in once."""

from dataclasses import replace
from datetime import date
from itertools import product

from bot.config.loading import load_config
from bot.features.nerfs import details, headlines, lines
from bot.wording.room import words_of
from scoring.advice.nerfs import ChatFindings, HeardSign, NerfAnswer
from scoring.catalogue.entries import Model
from scoring.nerf.assessment import Assessment, Verdict
from scoring.nerf.early_sign import EarlySign
from scoring.nerf.mood import Level, Mood
from scoring.perception import Choice, Tally

TODAY, VOTES = date(2026, 12, 1), Tally(1, 2, 9)
FINDINGS = [
    Assessment(verdict=verdict, since=TODAY, shift=shift, before=before, recent=VOTES)
    for verdict, (shift, before) in product(Verdict, ((0, None), (25, 50)))
]
SIGNS = [
    HeardSign(EarlySign(30, VOTES, VOTES, 9, 5), people, only_here)
    for people, only_here in ((None, False), (VOTES, True), (Tally(0, 5, 4), False))
]
LEVELS = [Level(choice, VOTES, 7, TODAY, here) for choice in Choice for here in (False, True)]


def answers():
    for found, own in product(FINDINGS, (None, FINDINGS[0], FINDINGS[5])):
        everyone = replace(found, social=found, communities=3)
        for sign, level, pending in product((None, *SIGNS), (None, *LEVELS), (False, True)):
            mood = Mood(VOTES, VOTES, VOTES, 5, level, {"slow": 2})
            findings = ChatFindings(everyone, own)
            yield NerfAnswer(Model("fox", "Fox"), findings, mood, sign, pending, mentions=1)


def test_every_answer_can_be_worded():
    settings = load_config(None).nerf
    for answer in answers():
        body = [
            *lines.counts(answer),
            lines.level_and_change(answer, TODAY),
            lines.mentions(answer, TODAY),
            *details.explanation(answer, settings, TODAY),
        ]
        assert "Fox" in headlines.headline(answer, TODAY)
        assert not any("None" in words_of(text) for text in body if text)
