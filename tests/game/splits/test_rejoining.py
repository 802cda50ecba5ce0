import pytest

from bot.game.characters.wounds import AddWound, SetWounds
from bot.game.day.calendar import Rest
from bot.game.events import ConditionsSet
from bot.game.intent import Question
from bot.game.party import MAX_SUPPLIES, Leg, Schedule, Supplies
from bot.game.splits.rejoining import ids_in_common
from bot.game.splits.splitting import Switch
from bot.game.travel.routes import TakeRoute
from bot.game.turns.survive import Survive
from bot.text.refusal import Refusal
from tests.game.campaign import hardy, loners
from tests.game.splits.parts import rejoin, split, with_local


@pytest.fixture
def parts():
    host = hardy("A", "B", "C")
    return host, split(host, "B", name="Scouts")


def choices(*parts, **history):
    with pytest.raises(Question) as asked:
        rejoin(*parts, **history)
    return dict(asked.value.choices)


def people(draft):
    return [(character.id, character.name) for character in draft.party.characters]


def test_rejoining_at_once_asks_nothing_and_gives_the_party_back():
    host = hardy("A", "B", "C")
    host.party.supplies = Supplies(7, 5, 11)
    whole = host.party
    draft = rejoin(host, split(host, "B"))
    assert draft.party == whole and [event.characters for event in draft.events] == [["B"]]


def test_newcomers_to_either_part_get_ids_of_their_own(parts):
    host, scouts = parts
    for game, name in ((host, "H1"), (host, "H2"), (scouts, "S")):
        game.add(name)
    scouts.do(AddWound(character="S", options={"other": 1}))
    draft = rejoin(*parts)
    assert people(draft) == list(enumerate(["A", "B", "C", "H1", "H2", "S"], 1))
    assert draft.party.local.last_character == 6
    assert [(change.id, change.after) for change in draft.events[-1].changes] == [(6, (0, 1))]


def test_the_last_character_from_before_the_split_keeps_their_id():
    host = hardy("A", "B")
    scouts = split(host, "B")
    host.add("C")
    assert people(rejoin(host, scouts)) == [(1, "A"), (2, "B"), (3, "C")]


def test_strangers_are_asked_about_and_share_no_ids():
    host, others = hardy("A"), with_local(hardy("B"), id=5)
    assert ids_in_common(host.party, others.party) == 0
    assert people(rejoin(host, others, choices(host, others)["Rejoin"])) == [(1, "A"), (2, "B")]


def test_only_a_numbered_hireling_whose_name_is_taken_is_renamed(parts):
    host, scouts = parts
    host.add("Porter 2")
    for name in ("Porter 2", "Porter 3"):
        scouts.add(name, hireling=True)
    assert [name for _, name in people(rejoin(*parts))][3:] == ["Porter 2", "Porter 4", "Porter 3"]


@pytest.mark.parametrize(("name", "hireling"), [("Porter 2", False), ("Old Tom", True), ("7", True)])
def test_other_namesakes_cannot_rejoin(parts, name, hireling):
    for game in parts:
        game.add(name, hireling=hireling)
    with pytest.raises(Refusal, match="Rename one"):
        rejoin(*parts)


def test_together_they_may_be_fifty(parts):
    host, scouts = parts
    for number in range(47):
        host.add(f"H{number}")
    assert len(people(rejoin(*parts))) == 50
    scouts.add("One more")
    with pytest.raises(Refusal, match="would be 51"):
        rejoin(*parts)


@pytest.mark.parametrize(
    ("ours", "theirs", "why"),
    [
        (Supplies(1), Supplies(), "counting food"),
        (Supplies(), Supplies(None, 1, 1), "counting water"),
        (Supplies(MAX_SUPPLIES), Supplies(1), "more than"),
        (Supplies(None, 0, MAX_SUPPLIES), Supplies(None, 0, 1), "more than"),
    ],
)
def test_stores_that_cannot_be_pooled(parts, ours, theirs, why):
    parts[0].party.supplies, parts[1].party.supplies = ours, theirs
    with pytest.raises(Refusal, match=why):
        rejoin(*parts)


def test_stores_may_be_pooled_up_to_the_limit(parts):
    parts[0].party.supplies, parts[1].party.supplies = Supplies(MAX_SUPPLIES - 1), Supplies(1)
    assert rejoin(*parts).party.supplies.food == MAX_SUPPLIES


def test_another_game_or_a_partly_rolled_day_cannot_be_joined():
    host = loners("A", "B", "C", survival=30)
    scouts = split(host, "C")
    host.do(Survive(character="A"))
    for pair, why in [
        ((host, scouts), "partly"),
        ((scouts, host), "partly"),
        ((scouts, hardy("D")), "plays"),
    ]:
        with pytest.raises(Refusal, match=why):
            rejoin(*pair)


def test_parts_that_finished_the_same_day_stay_on_it(parts):
    for game in parts:
        game.do(Survive())
    party = rejoin(*parts, rerollable={0, 1}).party
    assert (party.day, party.complete) == (1, True)


@pytest.mark.parametrize("ahead", [0, 1])
def test_a_part_that_has_finished_yesterday_meets_the_other_this_morning(parts, ahead):
    parts[ahead].do(Rest())
    parts[1 - ahead].do(Survive())
    draft = rejoin(*parts)
    assert (draft.party.day, draft.party.last_test_day, len(draft.party.waiting)) == (2, 1, 3)
    assert any(isinstance(event, ConditionsSet) for event in draft.events) == bool(ahead)
    assert list(choices(*parts, rerollable={1 - ahead})) == ["Rejoin"]


@pytest.mark.parametrize("ahead", [0, 1])
@pytest.mark.parametrize("days", [1, 3])
def test_a_part_that_is_behind_skips_its_days_only_if_the_gm_agrees(parts, ahead, days):
    parts[ahead].do(Survive(days=days))
    assert list(choices(*parts, switchable={ahead})) == ["Skip"]
    offered = choices(*parts, switchable={1 - ahead})
    assert offered["Switch"] == Switch(party=str(1 - ahead))
    party = rejoin(*parts, offered["Skip"]).party
    assert (party.day, party.complete) == (days + 1, False)
    parts[ahead].do(Survive())
    assert choices(*parts, offered["Skip"])["Skip"] != offered["Skip"]


@pytest.mark.parametrize("days", [1, 2])
@pytest.mark.parametrize("answer", ["Skip", "They waited"])
def test_a_host_that_waited_has_come_no_further_on_its_route(parts, days, answer):
    host, scouts = parts
    host.do(TakeRoute(legs="forest 5"))
    scouts.do(Rest(days=days))
    route = rejoin(*parts, choices(*parts)[answer]).party.route
    assert route == (Leg("forest", 5 - days if answer == "Skip" else 5),)


@pytest.mark.parametrize("played", [0, 1])
def test_a_host_that_waited_sets_out_on_the_morning_that_they_meet(parts, played):
    host, scouts = parts
    host.do(TakeRoute(legs="forest 1, desert 2"))
    if played:
        host.do(Survive())
    scouts.do(Rest(days=3))
    party = rejoin(*parts, choices(*parts)["They waited"]).party
    assert (party.day, party.route_day, party.conditions.terrain) == (4, played, ["forest", "desert"][played])


def test_a_host_that_waited_meets_them_before_a_rest_that_it_has_not_reached(parts):
    host, scouts = parts
    host.do(TakeRoute(legs="forest 1, rest 5, desert 2"))
    scouts.do(Rest(days=2))
    offered = choices(*parts)
    assert [rejoin(*parts, offered[answer]).party.day for answer in ("Skip", "They waited")] == [7, 3]


@pytest.mark.parametrize("legs", ["forest 1, desert 2 sandstorm", "forest 1, rest 1, desert 2 sandstorm"])
def test_the_next_legs_weather_waits_with_the_host(parts, legs):
    host, scouts = parts
    host.do(TakeRoute(legs=legs))
    host.do(Survive())
    scouts.do(Rest(days=5))
    party = rejoin(*parts, choices(*parts)["They waited"]).party
    assert (party.day, party.conditions.weather, party.conditions.days) == (6, "sandstorm", 2)


def test_a_host_that_waited_at_water_has_filled_its_waterskins(parts):
    host, scouts = parts
    host.do(TakeRoute(legs="forest 3 water"))
    host.party.supplies, scouts.party.supplies = (
        Supplies(water=1, waterskins=9),
        Supplies(water=0, waterskins=0),
    )
    scouts.do(Rest(days=2))
    assert rejoin(*parts, choices(*parts)["They waited"]).party.supplies.water == 9


def test_a_host_that_only_rests_meanwhile_has_no_choice_to_make(parts):
    host, scouts = parts
    host.do(TakeRoute(legs="forest 1, rest 3, desert 1"))
    host.do(Survive())
    scouts.do(Rest(days=2))
    assert list(choices(*parts)) == ["Skip"]


def test_an_answer_lapses_once_a_stranded_host_can_travel():
    host, scouts = fallen_host("forest 2, rest 9, desert 3")
    skip = choices(host, scouts)["Skip"]
    host.do(SetWounds(character="A", options={"stun": 0}))
    assert "They waited" in choices(host, scouts, skip)


def test_an_answer_lapses_once_the_joiner_has_a_route_to_lose(parts):
    parts[1].do(Rest(days=1))
    skip = choices(*parts)["Skip"]
    parts[1].do(TakeRoute(legs="desert 2"))
    assert choices(*parts, skip)["Skip"] != skip


def fallen_host(legs):
    """Return a host whose one runner collapsed after a day of the route, and scouts who are days ahead."""
    host = loners("A", "B", survival=30, body=30, gear="full")
    scouts = split(host, "B", name="Scouts")
    host.do(TakeRoute(legs=legs))
    host.do(Survive())
    host.do(SetWounds(character="A", options={"stun": 10}))
    scouts.do(Rest(days=4))
    return host, scouts


def test_a_stranded_host_has_no_choice_but_to_wait():
    parts = fallen_host("forest 3")
    offered = choices(*parts)
    assert list(offered) == ["Skip"]
    assert rejoin(*parts, offered["Skip"]).party.route == (Leg("forest", 2),)


def test_a_fallen_host_that_a_rest_would_wake_may_have_waited():
    parts = fallen_host("forest 1, rest 1, desert 5")
    offered = choices(*parts)
    assert rejoin(*parts, offered["Skip"]).party.route == (Leg("desert", 3),)
    assert rejoin(*parts, offered["They waited"]).party.route == (Leg("desert", 5),)


def test_only_a_host_that_is_behind_can_have_waited(parts):
    parts[0].do(TakeRoute(legs="forest 5"))
    parts[0].do(Survive())
    assert list(choices(*parts)) == ["Skip"]


def test_the_joiners_route_or_clock_ends_only_if_the_gm_agrees(parts):
    scouts = parts[1]
    scouts.do(TakeRoute(legs="desert 2"))
    assert rejoin(*parts, choices(*parts)["Rejoin"]).party.route is None
    scouts.undo()
    with_local(scouts, schedule=Schedule(60, 60))
    assert rejoin(*parts, choices(*parts)["Rejoin"]).party.local.schedule is None


def test_up_to_a_year_can_be_skipped(parts):
    parts[0].party.day = 366
    assert list(choices(*parts)) == ["Skip"]
    parts[0].party.day = 367
    with pytest.raises(Refusal, match="too many to skip"):
        rejoin(*parts)


def test_the_dead_have_no_days_to_catch_up_on(parts):
    host, scouts = parts
    scouts.do(AddWound(character="B", options={"other": 6}))
    host.do(Survive(days=3))
    draft = rejoin(*parts)
    assert (draft.party.day, draft.party.complete, draft.events[-1].absent) == (3, True, {"B": "dead"})


def test_the_joiners_days_and_dice_come_with_it(parts):
    host, scouts = parts
    host.do(Rest())
    scouts.party.count_faces({6: [1, 0, 0, 0, 0, 0], 2: [0, 3]})
    party = rejoin(*parts, choices(*parts)["Skip"]).party
    assert (party.faces, party.other_faces) == ((1, 0, 0, 0, 0, 0), {2: (0, 3)})
