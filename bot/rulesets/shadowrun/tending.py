"""Starts and stops the tending of a runner who has collapsed."""

from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from bot.game.action import Action, Draft
from bot.game.day.daily_tests import must_take_part, roll
from bot.game.intent import Question
from bot.game.party import Party
from bot.model.fields import declare
from bot.rulesets.shadowrun import roles
from bot.rulesets.shadowrun.events import Tending
from bot.rulesets.shadowrun.rules import ShadowrunParty, as_shadowrun
from bot.rulesets.shadowrun.sheet import Runner
from bot.text.refusal import Refusal


class Tend(Action, frozen=True, kw_only=True):
    """The action that starts or stops tending. Only the carer's player or a GM may take it."""

    who: ClassVar = "owner"
    doing: ClassVar = "change who tends someone"

    character: Annotated[str, declare("Character", "Who has collapsed", names_character=True)]
    carer: Annotated[
        str | None, declare("Carer", "Who tends them (default: your character)", names_character=True)
    ] = None
    stop: Annotated[bool, declare("Stop", "End the tending")] = False

    def relies_on(self, party: Party) -> object:
        patient = as_shadowrun(party).find(self.character)
        return patient.id, patient.carer, self.carer and party.find(self.carer).id

    def _carer(self, draft: Draft, party: ShadowrunParty) -> Runner:
        """Return the carer who was named, or else the user's only conscious runner. Otherwise ask who."""
        if self.carer is not None:
            return party.find(self.carer)
        busy = {runner.carer for runner in party.characters}
        own = [r for r in party.present if draft.actor.owns(r) and r.conscious]
        if len(own) == 1:
            return own[0]
        if draft.actor.is_gm:
            own = own or [runner for runner in party.present if runner.conscious]
        if free := [runner for runner in own if runner.id not in busy]:
            raise Question("Who will tend them?", [(r.name, replace(self, carer=r.name)) for r in free])
        raise Refusal("You have nobody who is on their feet and free to tend them.")

    def apply(self, draft: Draft) -> None:
        party = as_shadowrun(draft.party)
        patient, day = party.find(self.character), party.day
        must_take_part(patient)
        if patient.conscious:
            raise Refusal(f"{patient.name} has not collapsed, and needs no tending.")
        current = roles.assigned_carer(party.characters, patient, day)
        if self.stop:
            if not current:
                raise Refusal(f"Nobody is tending {patient.name}.")
            draft.actor.must_control(current)
            patient.carer = None
            draft.log(Tending(about=patient.id, character=patient.name, carer=current.name, when="stopped"))
            return
        if current and current.conscious:
            if self.carer is None or party.find(self.carer) is current:
                raise Refusal(f"{current.name} already tends {patient.name}. The stop option ends that.")
            draft.actor.must_control(current)
        helper = self._carer(draft, party)
        draft.actor.must_control(helper)
        must_take_part(helper)
        if not helper.conscious:
            raise Refusal(f"{helper.name} has collapsed, and can tend nobody.")
        if other := next((runner for runner in party.characters if runner.carer == helper.id), None):
            raise Refusal(f"{helper.name} already tends {other.name}. The stop option ends that.")
        if current and patient.id in roles.carers(party.characters, day) and current.done_on == day:
            roll(draft, [patient])  # Today's care is paid for, so the patient has it first.
        tomorrow = day in (helper.done_on, helper.tended_on, patient.done_on)
        patient.carer, patient.cared_from = helper.id, day + tomorrow
        start: Literal["today", "tomorrow"] = "tomorrow" if tomorrow else "today"
        draft.log(Tending(about=patient.id, character=patient.name, carer=helper.name, when=start))


def next_carer(party: ShadowrunParty, patient: Runner) -> Runner | None:
    """Return who will tend the patient tomorrow. A carer who collapsed today no longer counts."""
    return roles.assigned_carer(party.characters, patient, party.day + 1)


def untended(party: ShadowrunParty) -> list[str]:
    """Return the names of those who need a carer. Nobody does in a Group Test, or if all are down."""
    if party.rules.test != "individual":
        return []
    fallen = [runner for runner in party.present if not runner.conscious]
    if not (fallen and party.anyone_standing):
        return []
    return [runner.name for runner in fallen if not next_carer(party, runner)]
