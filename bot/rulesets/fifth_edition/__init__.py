"""Fifth edition: pace and navigation, and Exhaustion from cold, heat, long marches, thirst and hunger."""

from bot.game.action import Commands
from bot.game.characters.roster import RosterFormat
from bot.model.registry import Package
from bot.odds.trials import Advisor
from bot.rulesets.fifth_edition.ability_scores import convert_scores
from bot.rulesets.fifth_edition.advice import advice
from bot.rulesets.fifth_edition.buttons import FifthEditionButtons
from bot.rulesets.fifth_edition.rerolls import SpendInspiration
from bot.rulesets.fifth_edition.roster_format import COLUMNS, HEADER_HINT, refuse_character_file
from bot.rulesets.fifth_edition.rules import FifthEdition
from bot.rulesets.fifth_edition.wording.navigation_words import NavigationWords
from bot.rulesets.fifth_edition.wording.words import FifthEditionWords

PACKAGE = Package(
    FifthEdition,
    [
        FifthEditionWords(),
        NavigationWords(),
        FifthEditionButtons(),
        Commands({"reroll": ("spend Heroic Inspiration", SpendInspiration)}),
        Advisor(advice),
        RosterFormat(
            COLUMNS, convert=convert_scores, read_json=refuse_character_file, header_hint=HEADER_HINT
        ),
    ],
    rank=3,
)
