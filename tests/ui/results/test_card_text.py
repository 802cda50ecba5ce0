"""The wording of results, the day's card, the status and journeys, in full. No other test need pin it."""

from textwrap import dedent

import pytest

from bot.game.characters.effects import SetEffect
from bot.game.characters.wounds import SetWounds
from bot.game.day.calendar import Rest
from bot.game.day.weather import SetWeather
from bot.game.events import Arrived
from bot.game.settings import Configure, SetHouseRules
from bot.game.supplies.restocking import SetSupplies
from bot.game.travel.journeys import Travel
from bot.game.travel.routes import TakeRoute
from bot.game.turns.roll_buttons import NextDay, RollGroup, waiting_mask
from bot.game.turns.survive import Survive
from bot.ui.party.day_card import day_card
from bot.ui.party.status_card import status
from bot.ui.wording.sentences import sentence
from tests.game.campaign import Campaign, hardy, loners
from tests.ui.reading import labels, read, result


def assert_text(card, expected):
    assert read(card) == dedent(expected).strip()


def after(game, *actions):
    for action in actions:
        game.do(action)
    return game


def wounded(name, **wounds):
    return SetWounds(character=name, options=wounds)


def play_the_day(game):
    game.do(RollGroup(named=waiting_mask(game.party)))
    return result(game)


def test_a_cold_day_in_living_rough():
    game = Campaign("living-rough", "Tomas", "Sefa", survival=3)
    game.add("Ilka", survival=9)
    after(game, Configure(leader="nobody"), wounded("Sefa", exposure=2), SetSupplies(food=9, water=40))
    game.do(SetWeather(terrain="tundra", weather="snow"))
    assert_text(
        day_card(game.party),
        """
        🌨️ Day 1 · Tundra, snow
        Test · spring
        Difficulty 7 (tundra)
        💀 Today's test could kill
        At risk from cold
        Tomas: 83% harm
        Starts at 3, and risks 2 dice
        Sefa: 16.7% death
        Starts at 2, and risks 2 dice
        Ilka: no risk
        🍞 Food 9 (3 days)
        💧 Water 40 (13 days)
        """,
    )
    game.do(Survive(), faces=[1, 5, 6, 6])
    assert_text(
        result(game),
        """
        🌨️ Day 1 · Tundra, snow
        Harm from cold
        🩸 Tomas takes 2
        ▮▮▯▯▯▯ Unhurt → Light -1
        🎲 (1+5) - 3 = 3 against 7
        ✅ Sefa: no harm
        🎲 (6+6) - 4 = 8 against 7
        ✅ Ilka: no roll needed
        ⚠️ Food 6 (2 days)
        """,
    )
    assert_text(
        status(game.party),
        """
        🌨️ Day 1 · Tundra, snow
        Test · spring
        Living rough
        Difficulty 7 (tundra)
        Tomas: 16.7% death
        ▮▮▯▯▯▯ Light -1
        Sefa: 16.7% death
        ▮▮▯▯▯▯ Light -1
        Ilka: unhurt
        Chances are at their next test
        At risk from cold
        ⚠️ Food 6 (2 days)
        💧 Water 37 of 40 (12 days)
        Everyone has rolled today.
        """,
    )


def test_a_crowds_result_groups_those_with_the_same_harm():
    game = Campaign("living-rough", *[f"Porter {number}" for number in range(1, 11)], survival=0)
    game.do(SetWeather(difficulty="8"))
    game.do(Survive(), faces=[6, 6] * 7 + [4, 4] + [1, 1] * 2)
    assert_text(
        result(game),
        """
        ☀️ Day 1 · Forest, clear
        Harm from exposure
        💀 Porter 9, Porter 10: dead
        🩸 Porter 8 takes 3
        🩸 Porter 1–7 each take 1
        """,
    )


def test_a_runner_collapses_and_undo_draws_the_worse_track():
    game = after(loners("Wren", "Moth"), wounded("Wren", stun=9, physical=3))
    assert_text(
        day_card(game.party),
        """
        ☀️ Day 1 · Forest, clear
        Test · spring
        Target number (TN) 4 (forest) · hazard 1d6
        😵 Some could collapse
        At risk from the forest, no camping gear
        Wren: 93% to fall
        4 dice at TN 9 (wounds +5)
        Moth: 67% harm
        4 dice at TN 4
        """,
    )
    game.do(Survive(), faces=[1, 1, 1, 1, 4, 4, 5, 1, 1, 2])
    assert_text(
        result(game),
        """
        ☀️ Day 1 · Forest, clear
        Harm from the forest, no camping gear
        😵 Wren collapses
        Stun 9→10, Phys 3→6, dies at 15
        TN 9 🎲 1 1 1 1 · hazard 4
        ✅ Moth: no harm
        TN 4 🎲 4 5 1 1 · hazard 2
        ⚠️ No carer: Wren
        """,
    )
    assert_text(
        status(game.party),
        """
        ☀️ Day 1 · Forest, clear
        Test · spring
        Shadowrun · individual tests
        Target number (TN) 4 (forest) · hazard 1d6
        Wren: collapsed
        ▮▮▮▮▮▮▯▯▯▯ Phys 6, dies at 15
        Deadly Stun, Serious Physical
        All the Stun is from exposure
        Moth: unhurt
        ⚠️ No carer: Wren
        Everyone has rolled today.
        """,
    )
    game.undo()
    assert_text(
        result(game),
        """
        ↩️ Undone: the roll (Wren, Moth).
        ☀️ Day 1 · Forest, clear
        Test · spring
        Target number (TN) 4 (forest) · hazard 1d6
        At risk from the forest, no camping gear
        Wren: 93% to fall
        ▮▮▮▮▮▮▮▮▮▯ Stun 10→9, Phys 6→3
        Serious Stun, Moderate Physical
        All the Stun is from exposure
        Moth: 67% harm
        ⏳ Still to roll: Wren, Moth
        """,
    )


def test_a_collapsed_runner_who_takes_more_boxes_shows_where_they_die():
    game = after(loners("Wren"), wounded("Wren", stun=10, physical=2))
    game.do(Survive(), faces=[3])
    assert_text(
        result(game),
        """
        ☀️ Day 1 · Forest, clear
        Harm from the forest, no carer
        😵 Wren takes 3
        ▮▮▮▮▮▯▯▯▯▯ Phys 5, dies at 15
        No roll · hazard 3
        ⚠️ Nobody is left standing.
        """,
    )


def test_a_group_test_says_why_two_helpers_successes_add_nothing():
    game = Campaign("shadowrun", "Wren", survival=3)
    game.add("Moth", survival=1, body=3)
    game.add("Anvil", survival=1)
    assert_text(
        day_card(game.party),
        """
        ☀️ Day 1 · Forest, clear
        Test · spring
        Target number (TN) 4 (forest) · hazard 1d6
        At risk from the forest, no camping gear
        Group Test: about 4 boxes
        Wren leads: 3 dice at TN 4, with 2 helpers
        """,
    )
    game.do(Survive(), faces=[1, 2, 3, 5, 4, 2])
    assert_text(
        result(game),
        """
        ☀️ Day 1 · Forest, clear
        Harm from the forest, no camping gear
        Group Test: 4 boxes
        TN 4 · Wren leads
        🎲 1 2 3 · help Moth: 5 / Anvil: 4
        Help is halved, rounded down: +0
        Hazard 2 + 2 others - 0 successes
        1 each, +1 for the lowest Body
        🩸 Wren takes 1
        ▮▯▯▯▯▯▯▯▯▯ Stun 0→1
        🩸 Moth takes 2
        ▮▮▯▯▯▯▯▯▯▯ Stun 0→2
        🩸 Anvil takes 1
        ▮▯▯▯▯▯▯▯▯▯ Stun 0→1
        """,
    )


def test_the_status_keeps_details_behind_show_all_once_two_of_six_are_hurt():
    game = loners("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
    assert not status(after(game, wounded("Cy", stun=1)).party).full_view
    assert status(after(game, wounded("Di", stun=1)).party).full_view
    after(game, wounded("Ada", physical=15), wounded("Ed", physical=3), wounded("Flo", stun=2))
    assert status(game.party).full_view and "TN +2" in read(status(game.party, in_full=True))
    assert_text(
        status(game.party),
        """
        ☀️ Day 1 · Forest, clear
        Test · spring
        Shadowrun
        Bo: unhurt
        Cy
        ▮▯▯▯▯▯▯▯▯▯ Stun 1
        Di
        ▮▯▯▯▯▯▯▯▯▯ Stun 1
        Ed
        ▮▮▮▯▯▯▯▯▯▯ Phys 3
        Flo
        ▮▮▯▯▯▯▯▯▯▯ Stun 2
        Ada: dead
        ⏳ Still to roll: Bo, Cy, Di, Ed, Flo
        """,
    )


def test_a_dry_summer_desert_names_the_heat_and_marks_the_failed_saves():
    game = Campaign("fifth-edition", "Thorin", "Lyra")
    after(game, SetWeather(terrain="desert", season="summer"), SetSupplies(food=4, water=0))
    assert_text(
        day_card(game.party),
        """
        ☀️ Day 1 · Desert, clear
        Test · summer
        Heat, if without water: DC 5 and up
        At risk from heat, no water
        Thorin: 100% harm
        4 heat saves at +2, DC 5–8
        Lyra: 100% harm
        4 heat saves at +2, DC 5–8
        ⚠️ Food 4 (2 days)
        ⚠️ No water left
        """,
    )
    game.do(Survive(), faces=[2, 3, 11, 13, 20, 20, 20, 20])
    assert_text(
        result(game),
        """
        ☀️ Day 1 · Desert, clear
        Harm from no water · heat (Thorin)
        🩸 Thorin takes 3
        ▮▮▮▯▯▯ Exhaustion 0 → 3 (1 thirst)
        DC 5–8 🎲 2+2✗ 3+0✗ 11-2 13-2
        🩸 Lyra takes 1
        ▮▯▯▯▯▯ Exhaustion 0 → 1 (1 thirst)
        DC 5–8 🎲 20+2 20+2 20+2 20+2
        ⚠️ Food 1 day, no water left
        """,
    )


def test_a_mixed_day_gives_each_dc():
    game = Campaign("fifth-edition", "Orla")
    after(game, SetWeather(weather="heatwave"), SetSupplies(water=0), Configure(options={"march": 2}))
    assert "4 heat and 2 march saves at +2, DC 5–8 and 11–12" in read(day_card(game.party))


@pytest.mark.parametrize(
    ("faces", "line"),
    [
        ([20] * 6, "DC 5–12 failed 0 of 6"),
        ([1, 20, 2, 20, 20, 20], "DC 5–12 failed 2 of 6: 1+2 2+0"),
        ([1, 20, 2, 20, 3, 20], "DC 5–12 failed 3 of 6: 1 2 3"),
        ([1, 20, 2, 20, 3, 4], "DC 5–12 failed 4 of 6: 1 2 3 4"),
    ],
)
def test_a_long_day_counts_its_failed_saves_and_shows_their_dice(faces, line):
    game = Campaign("fifth-edition", "Thorin")
    after(game, SetWeather(weather="heatwave"), SetSupplies(water=0), Configure(options={"march": 2}))
    game.do(Survive(), faces=faces)
    assert line in read(result(game)).split("\n")


def test_the_days_card_says_who_will_be_harmed_with_no_roll():
    game = after(Campaign("fifth-edition", "Orla", "Fen", "Tam"), SetSupplies(water=2))
    assert_text(
        day_card(game.party),
        """
        ☀️ Day 1 · Forest, clear
        Test · spring
        No extreme cold or heat
        At risk from no water
        Orla, Fen: no risk
        Tam: 100% harm
        1 level for thirst
        ⚠️ Water 2 (too little)
        """,
    )
    game.do(Survive(character="Orla"))
    assert_text(
        result(game),
        """
        ☀️ Day 1 · Forest, clear
        Harm from no water
        🩸 Tam takes 1
        ▮▯▯▯▯▯ Exhaustion 0 → 1
        ✅ Orla, Fen: no saves
        ⚠️ No water left
        """,
    )


def test_a_quiet_day_played_in_one_tap_says_once_that_there_are_no_saves():
    assert_text(
        play_the_day(Campaign("fifth-edition", "Thorin", "Lyra")),
        """
        ☀️ Day 1 · Forest, clear
        ✅ Thorin, Lyra: no saves
        ☀️ Day 2 · Forest, clear
        """,
    )


def test_a_lost_day_on_a_route_offers_to_lose_it_and_not_to_travel():
    game = Campaign("fifth-edition", "Thorin", "Lyra")
    after(game, Configure(options={"navigate": True}), TakeRoute(legs="swamp 4"))
    game.do(Survive(), faces=[1])
    assert labels(result(game)) == ["Next day", "Lose the day", "Why?"]
    assert_text(
        result(game),
        """
        ☀️ Day 1 · Swamp, clear
        🧭 Lost
        Thorin 🎲 1+3, DC 15
        ✅ Thorin, Lyra: no saves
        Day 1 of 4 on the route
        """,
    )
    game.play_day(faces=[20])
    assert "Travel" in labels(result(game))


def test_two_days_of_rest_give_one_before_and_after_each():
    game = after(Campaign("fifth-edition", "Thorin", "Lyra"), SetWeather(terrain="arctic"))
    game.do(Survive(), faces=[1, 1, 1, 1, 1, 20, 20, 20])
    game.do(Rest(days=2))
    assert_text(
        result(game),
        """
        🌅 The night eases Exhaustion.
        ⛺ The party rests in safety for 2 days.
        ☀️ Day 4 · Arctic, clear
        Test · spring
        Extreme cold: DC 10 each hour
        At risk from cold
        Thorin: 91% harm
        ▮▯▯▯▯▯ Exhaustion 4 → 1
        Lyra: 82% harm
        ▯▯▯▯▯▯ Exhaustion 1 → 0
        ⏳ Still to roll: Thorin, Lyra
        ⚠️ Not dressed for the cold: Thorin, Lyra.
        """,
    )


def test_a_journey_without_food_names_hunger():
    game = after(Campaign("fifth-edition", "Thorin", "Lyra"), SetSupplies(food=0), Survive(days=6))
    assert_text(
        result(game),
        """
        🧭 Journey · days 1 to 6
        Travelled 6 days.
        Day 5 · Forest, clear
        Thorin +1, Lyra +1, from hunger
        Day 6 · Forest, clear
        Thorin +1, Lyra +1, from hunger
        🩸 Thorin
        ▮▮▯▯▯▯ Exhaustion 0 → 2
        🩸 Lyra
        ▮▮▯▯▯▯ Exhaustion 0 → 2
        ⚠️ No food left
        """,
    )


def test_a_journey_tells_of_a_rest_between_its_hard_days():
    game = Campaign("living-rough", "Ada", survival=6, dice=0)
    after(game, TakeRoute(legs="swamp 1, forest 1, rest 1, swamp 1"), Travel())
    assert_text(
        result(game),
        """
        🧭 Journey · days 1 to 4
        🏁 The party arrives, after 4 days.
        Day 1 · Swamp, clear
        Ada +1, from the swamp
        Day 3: The party rests in safety for 1 day, and no wound heals.
        Day 4 · Swamp, clear
        Ada +1, from the swamp
        🩸 Ada
        ▮▮▯▯▯▯ Unhurt → Light -1
        13 more days of rest heals a level
        """,
    )


def test_a_journey_tells_of_a_passing_storm_before_a_later_hard_day():
    game = after(Campaign("fifth-edition", "Ada"), SetWeather(weather="thunderstorm"), SetSupplies(food=0))
    game.do(Survive(days=5))
    assert_text(
        result(game),
        """
        🧭 Journey · days 1 to 5
        Travelled 5 days.
        Day 2: The thunderstorm has passed.
        Day 5 · Forest, clear
        Ada +1, from hunger
        🩸 Ada
        ▮▯▯▯▯▯ Exhaustion 0 → 1
        ⚠️ No food left
        """,
    )


@pytest.mark.parametrize(
    "start",
    [
        hardy,
        lambda *names: Campaign("fifth-edition", *names),
        lambda *names: Campaign("shadowrun", *names, survival=12, gear="full"),
        lambda *names: loners(*names, survival=12, gear="full"),
    ],
    ids=["living rough", "fifth edition", "group test", "individual tests"],
)
@pytest.mark.parametrize(
    ("food", "said"), [(3, []), (2, ["Cy went without food"]), (0, ["Everyone went without food"])]
)
def test_a_result_says_who_went_without_food(start, food, said):
    game = after(start("Ada", "Bo", "Cy"), SetSupplies(food=food), Survive())
    assert [line for line in read(result(game)).split("\n") if "without" in line] == said


@pytest.mark.parametrize(("size", "is_brief"), [(4, False), (5, True)])
def test_a_result_leaves_out_the_extras_when_many_are_hurt(size, is_brief):
    game = Campaign("fifth-edition", "Ada", warm=True)
    game.add("Bo", fireproof=True, food="foraged")
    for name in ["Cy", "Di", "Ed"][: size - 2]:
        game.add(name)
    after(game, Configure(options={"navigate": True, "march": 1}), SetWeather(terrain="arctic"))
    game.do(SetSupplies(food=0, water=0))
    game.do(SetHouseRules(options={"hours": 1}))
    game.do(Survive(), faces=[20] + [1] * (2 * size - 1))
    text = read(result(game))
    assert "No food left" in text and ("for some: no water, cold" in text) == is_brief
    assert ["🎲 20" in text, "went without food" in text] == [not is_brief] * 2


def test_those_who_need_nothing_did_not_go_without():
    game = after(hardy("Ada", "Bo"), SetSupplies(food=0, water=0))
    game.do(SetEffect(character="Ada", name="Berry", fed=True, days=1))
    assert "\nBo went without food or water" in read(play_the_day(game))
    game.do(SetWeather(weather="heavy-rain"))
    assert read(play_the_day(game)).endswith("\nEveryone went without food")


def test_a_journey_sums_up_its_causes_if_a_harmful_day_is_left_out():
    game = after(Campaign("fifth-edition", "Thorin", "Lyra"), SetSupplies(food=0), Survive(days=7))
    text = read(result(game))
    assert "Day 7" not in text and "Harm from hunger" in text


def test_a_journey_tells_of_its_stranded_days_on_one_line():
    game = after(loners("Wren", body=30), TakeRoute(legs="forest 2"), wounded("Wren", stun=10))
    game.do(Survive(days=2), faces=[1, 1])
    assert read(result(game)).startswith(
        "🧭 Journey · days 1 to 2\nPlayed 2 days.\n🧭 Stranded on days 1 to 2\n"
    )
    assert "stranded, 2 days to go" in read(status(game.party))
    assert "Rest in safety" in labels(result(game)) and "Travel" not in labels(result(game))


def test_the_dead_do_not_arrive():
    game = after(Campaign("fifth-edition", "Lyra"), TakeRoute(legs="arctic 1"), wounded("Lyra", exhaustion=5))
    game.do(Survive(), faces=[1])
    assert "🏁 Nobody lived to finish the route." in read(result(game))
    assert "Delay" not in labels(result(game))
    [arrived] = game.latest(Arrived)
    game.add("Thorin")
    assert sentence(game.party, arrived) == "Nobody lived to finish the route."


def test_thirst_and_hunger_together_share_a_note():
    game = after(
        Campaign("fifth-edition", "Lyra"), SetWeather(terrain="arctic"), SetSupplies(food=0, water=0)
    )
    game["Lyra"].hunger = 9
    game.do(Survive(), faces=[20] * 4)
    assert "Exhaustion 0 → 2 (2 no save)" in read(result(game))


def test_weather_that_is_named_by_an_adjective_reads_as_a_noun():
    game = after(hardy("A"), SetWeather(weather="hot", days=2))
    assert "The hot weather lasts to day 2" in read(result(game))


def test_a_night_that_heals_leaves_the_new_days_odds_on_its_card():
    game = after(Campaign("fifth-edition", "Thorin", "Lyra"), SetWeather(terrain="arctic", season="winter"))
    game.do(Survive(), faces=[1, *[20] * 7])
    game.do(NextDay())
    assert_text(
        result(game),
        """
        🌅 The night eases Exhaustion.
        ☀️ Day 2 · Arctic, clear
        Test · winter
        Extreme cold: DC 10 each hour
        At risk from cold
        Thorin: 82% harm
        ▯▯▯▯▯▯ Exhaustion 1 → 0
        Lyra: 82% harm
        ⏳ Still to roll: Thorin, Lyra
        ⚠️ Not dressed for the cold: Thorin, Lyra.
        """,
    )


def test_a_rest_that_opens_a_day_gives_the_heroes_chances_among_many_hirelings():
    game = after(Campaign("fifth-edition", "Lyra"), SetWeather(terrain="arctic"))
    for number in range(1, 9):
        game.add(f"Porter {number}", hireling=True)
    after(game, wounded("everyone", exhaustion=2), Rest(days=1))
    assert "At risk from cold\nLyra: 91% harm\n" in read(result(game))
