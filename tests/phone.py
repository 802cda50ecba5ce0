"""Cards as the local table draws them in Chromium, at a phone's width."""

import shutil
from contextlib import asynccontextmanager
from itertools import accumulate
from typing import NamedTuple

WIDTH = 360
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# A line of the card's text wraps if its characters end up on more than one row.
WRAPPED_LINES = """card => {
    const lines = [{text: "", tops: []}], range = document.createRange();
    const visit = node => {
        const breaks = node.nodeName === "BR"
            || (node.nodeType === Node.ELEMENT_NODE && getComputedStyle(node).display === "block");
        if (breaks) lines.push({text: "", tops: []});
        for (let i = 0; node.nodeType === Node.TEXT_NODE && i < node.length; i++) {
            if (node.data[i] === "\\n") lines.push({text: "", tops: []});
            else lines.at(-1).text += node.data[i];
            range.setStart(node, i);
            range.setEnd(node, i + 1);
            if (node.data[i].trim()) lines.at(-1).tops.push(range.getBoundingClientRect().top);
        }
        node.childNodes.forEach(visit);
        if (breaks) lines.push({text: "", tops: []});
    };
    card.querySelectorAll(".text-display").forEach(visit);
    return lines.filter(line => Math.max(...line.tops) - Math.min(...line.tops) > 10).map(line => line.text);
}"""
BUTTON_ROWS = "buttons => new Set(buttons.map(button => button.getBoundingClientRect().top)).size"


class Drawn(NamedTuple):
    height: int  # in pixels, with the buttons and without any chart
    wrapped: list[str]  # the lines that take more than one row
    png: bytes
    button_rows: int


async def _measure(card):
    charts = [await chart.bounding_box() for chart in await card.locator(".component-gallery").all()]
    height = (await card.bounding_box())["height"] - sum(chart["height"] for chart in charts)
    rows = await card.locator("button").evaluate_all(BUTTON_ROWS)
    return Drawn(round(height), await card.evaluate(WRAPPED_LINES), await card.screenshot(), rows)


class Phone:
    def __init__(self, table, browser):
        self.table, self.browser = table, browser

    async def draw_all(self, answers, seat=None):
        """Draw these answers, which must be the channel's latest, as the GM sees them or as `seat` does."""
        viewers = [(seat or self.table.gm).member]
        page = await self.browser.new_page(viewport={"width": WIDTH, "height": 1200 * (len(answers) + 1)})
        async with self.table.env.preview(self.table.channel, viewers=viewers, layout="channel") as preview:
            await preview.show(answers[-1].messages[-1])
            await page.goto(preview.url)
            await page.wait_for_function("() => window.simcordPreview?.ready")
            # An answer that closes a question has two messages, and its card is the last.
            ends = list(accumulate(len(answer.messages) for answer in answers))
            cards = (await page.locator(".component-container").all())[-ends[-1] :]
            drawn = [await _measure(cards[end - 1]) for end in ends]
        await page.close()
        return drawn

    async def draw(self, answer, seat=None):
        return (await self.draw_all([answer], seat))[0]


@asynccontextmanager
async def open_phone(table):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield Phone(table, browser)
        await browser.close()
