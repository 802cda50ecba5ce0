"""Who stands where for a test: meals, carers, and the guide or leader."""

from collections.abc import Sequence
from typing import Any

from bot.game import supplies
from bot.game.party import AnyParty, TestKind
from bot.rules.character import Character
from bot.rules.ruleset import GroupRules, Member, Scene


def assigned_carer(party: AnyParty, patient: Character) -> Character | None:
    carer = party.by_id(patient.carer) if patient.carer else None
    return carer if carer and party.able(carer) else None


def carer_of(party: AnyParty, patient: Character) -> Character | None:
    """Who is tending the patient today."""
    return assigned_carer(party, patient) if patient.carer and patient.cared_from <= party.day else None


def members(party: AnyParty, characters: Sequence[Character], *, together: bool = False) -> list[Member[Any]]:
    """Call this once the day's supplies are shared out. A group looks after its own collapsed members."""
    carers = {
        patient.id: carer
        for patient in party.characters
        if patient.done_on < party.day and (carer := carer_of(party, patient))
    }
    grouped = {character.id for character in characters} if together else ()
    busy = {carer.id for patient, carer in carers.items() if patient not in grouped}
    return [
        Member(
            character,
            character.wounds,
            *supplies.meal(party, character),
            tending=character.id in busy or character.tended_on == party.day,
            carer=carers[character.id].name if character.id in carers else None,
        )
        for character in characters
    ]


def scene(party: AnyParty, leader: Character | None = None, dice: int | None = None) -> Scene[Any]:
    """A chosen leader who is away or down gives way to the default one."""
    leader = leader or party.by_id(party.leader)
    if not (leader and party.able(leader)):
        candidates = [] if party.leader == "nobody" else [c for c in party.characters if party.able(c)]
        leader = party.rules.default_guide(candidates)
    return Scene(party.conditions, party.house_rules, party.exertion, party.climate_control, leader, dice)


def group_rules(party: AnyParty, test: TestKind | None = None) -> GroupRules[Any] | None:
    """The rules of the Group Test, if that is what the party takes."""
    return party.rules if (test or party.test) == "group" and isinstance(party.rules, GroupRules) else None


def upcoming(party: AnyParty) -> AnyParty:
    """A draft of the party just before its next test, under today's conditions, with supplies shared."""
    draft = party.draft()
    draft.day += party.complete
    supplies.share_out(draft)
    return draft


def leader_name(party: AnyParty) -> str | None:
    """Who will lead or guide the next test."""
    draft = upcoming(party)
    setting, rules = scene(draft), group_rules(draft)
    if not isinstance(draft.rules, GroupRules):
        return setting.leader.name if setting.leader and len(draft.present) > 1 else None
    if rules and rules.can_group(group := members(draft, draft.waiting, together=True)):
        leader: Character = rules.group_leader(group, setting).character
        return leader.name
    return None


def prospects(party: AnyParty) -> list[tuple[str, str]]:
    """What those still waiting are about to roll."""
    draft = upcoming(party)
    setting, rules = scene(draft), group_rules(draft)
    if rules and rules.can_group(group := members(draft, draft.waiting, together=True)):
        return [("Group Test", rules.describe_group_prospect(group, setting))]
    return [
        (m.character.name, draft.rules.describe_prospect(m, setting)) for m in members(draft, draft.waiting)
    ]
