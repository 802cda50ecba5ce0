"""Actions inside another intent, such as the steps of a piece of advice."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, ValidationError, convert, to_builtins

from bot.game.action import Action, Draft
from bot.game.checks import checked
from bot.game.intent import Actor, OutOfDate, kinds
from bot.model.records import MAX_CHARACTERS


class Carried(Struct, frozen=True, array_like=True):
    """An action of any kind, in a form that a button's id can hold."""

    kind: str
    fields: dict[str, Any]

    @classmethod
    def of(cls, action: Action) -> "Carried":
        return cls(type(action).__name__, to_builtins(action))

    @property
    def action(self) -> Action:
        try:
            return convert(self.fields, kinds(Action)[self.kind])  # type: ignore[type-abstract]
        except (KeyError, ValidationError):
            raise OutOfDate from None


class FollowAdvice(Action, frozen=True, kw_only=True):
    """Do exactly what the odds tried. They rested on the whole party, so any change outdates its button."""

    who: ClassVar = "owner"

    steps: Annotated[tuple[Carried, ...], Meta(min_length=1, max_length=MAX_CHARACTERS)]

    @classmethod
    def of(cls, *actions: Action) -> "FollowAdvice":
        return cls(steps=tuple(map(Carried.of, actions)))

    def permit(self, actor: Actor) -> None:
        for step in checked(self).steps:
            step.action.permit(actor)

    def apply(self, draft: Draft) -> None:
        for step in self.steps:
            checked(step.action).apply(draft)
