"""Answering an interaction: in one request if there is time, deferred if there is not."""

import asyncio
import io
import logging
from typing import TYPE_CHECKING, Any

import discord
from discord import ui

from bot.ui.card import Card, Chart, paginate, small
from bot.worker import off_loop

if TYPE_CHECKING:
    from bot.ui.charts import Picture

# Discord allows 3 seconds, and that includes the trips both ways.
DEFER_AFTER = 2.0
# An upload this large might not arrive in what is left of them.
SLOW_UPLOAD = 500_000

logger = logging.getLogger(__name__)


def _draw(chart: Chart) -> "Picture | None":
    try:
        from bot.ui.charts import draw

        return draw(chart)
    except Exception:  # the card's text has every figure, so it is still worth sending
        logger.exception("Could not draw a chart")
        return None


def _message(
    card: Card, text: str, picture: "Picture | None", last: bool
) -> tuple[ui.LayoutView, list[discord.File]]:
    box: ui.Container[Any] = ui.Container(ui.TextDisplay(text), accent_colour=card.accent)
    view, files = ui.LayoutView(timeout=None).add_item(box), []
    if last and picture:
        files.append(discord.File(io.BytesIO(picture.png), "chart.png", description=picture.alt_text))
        box.add_item(
            ui.MediaGallery(discord.MediaGalleryItem("attachment://chart.png", description=picture.alt_text))
        )
    for name, data in card.files if last else ():
        files.append(discord.File(io.BytesIO(data), name))
        box.add_item(ui.File(f"attachment://{name}"))
    if last and card.buttons:
        row: ui.ActionRow[Any] = ui.ActionRow()
        for button in card.buttons:
            row.add_item(
                ui.Button(
                    label=button.label, custom_id=button.custom_id, style=discord.ButtonStyle[button.style]
                )
            )
        box.add_item(row)
    view.stop()  # presses are routed by their id, so discord.py need not keep the view
    return view, files


class Reply:
    """`private` is the expected visibility, which a defer has to commit to."""

    def __init__(self, interaction: discord.Interaction[Any], private: bool) -> None:
        self._interaction, self._private = interaction, private
        self._deferral: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)
        self.started = False

    def _defer(self) -> None:
        if not self._deferral:
            self._deferral = asyncio.create_task(
                self._interaction.response.defer(ephemeral=self._private, thinking=True)
            )

    def cancel(self) -> None:
        self._timer.cancel()

    async def send(self, card: Card) -> None:
        picture = await off_loop(_draw, card.chart) if card.chart else None
        pages = paginate([*card.blocks, small(*picture.key)] if picture else card.blocks)
        if sum([len(data) for _, data in card.files]) > SLOW_UPLOAD:
            self._defer()
        self.cancel()
        for number, text in enumerate(pages, 1):
            await self._post(*_message(card, text, picture, number == len(pages)), card.private)

    async def _post(self, view: ui.LayoutView, files: list[discord.File], private: bool) -> None:
        interaction, first, self.started = self._interaction, not self.started, True
        if first and not self._deferral:
            await interaction.response.send_message(
                view=view, files=files or discord.utils.MISSING, ephemeral=private
            )
            return
        if first and self._deferral:
            await self._deferral
            if private == self._private:
                await interaction.edit_original_response(view=view, attachments=files)
                return
            # A deferred answer keeps its visibility, so take it away and answer afresh.
            await interaction.delete_original_response()
        await interaction.followup.send(view=view, files=files or discord.utils.MISSING, ephemeral=private)
