"""What a journey's card says."""

from bot.game.characters.wounds import AddWound
from bot.game.day.weather import SetWeather
from bot.game.settings import Configure
from bot.game.travel.journeys import Travel
from bot.game.travel.routes import TakeRoute
from bot.game.turns.survive import Survive
from tests.game.campaign import Campaign
from tests.ui.reading import read, result


def test_a_journey_says_what_happened():
    game = Campaign("living-rough", "Ada", dice=0)
    game.do(SetWeather(difficulty="13"))
    game.do(Survive(days=7))
    assert "Stopped after 1 of 7 days: Ada is badly hurt." in read(result(game))

    game = Campaign("living-rough", "Ada", survival=30)
    game.add("Porter", survival=0, dice=0, hireling=True)
    game.do(Configure(leader="nobody"))
    game.do(SetWeather(difficulty="4"))
    game.do(Survive(days=3))
    text = read(result(game))
    assert "Travelled 3 days. On the last, Porter died." in text and "💀 Porter is dead" in text
    assert "Day 3 · Forest, clear\nPorter +5, from exposure\n💀 Porter died" in text


def test_a_journey_of_one_day_shows_its_dice():
    game = Campaign("living-rough", "Ada")
    game.do(SetWeather(difficulty="9"))
    game.do(Survive(days=7), faces=[1, 3])
    text = read(result(game))
    assert text.startswith("Stopped after 1 of 7 days") and "🎲 (1+3)" in text and "Journey" not in text


def test_a_journey_that_ends_in_a_rest_counts_its_days_as_the_route_does():
    game = Campaign("living-rough", "Ada", survival=30)
    game.do(AddWound(character="Ada", options={"other": 2}))
    game.do(TakeRoute(legs="forest 2, rest 3"))
    game.do(Travel())
    assert read(result(game)).split("\n")[:3] == [
        "🧭 Journey · days 1 to 5",
        "🏁 The party arrives, after 5 days.",
        "Day 3: The party rests in safety for 3 days, and no wound heals.",
    ]
