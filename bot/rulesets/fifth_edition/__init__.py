"""Exhaustion from cold, heat, long marches, thirst and hunger, in fifth edition."""

from bot.rulesets import Package
from bot.rulesets.fifth_edition.advice import advice
from bot.rulesets.fifth_edition.inspiration import InspirationOffers, SpendInspiration
from bot.rulesets.fifth_edition.rules import FifthEdition
from bot.rulesets.fifth_edition.words import AdventurerWords

PACKAGE = Package(
    FifthEdition,
    AdventurerWords(),
    rank=3,
    offers=InspirationOffers(),
    commands={"reroll": ("spend Heroic Inspiration", SpendInspiration)},
    advice=advice,
)
