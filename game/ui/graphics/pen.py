"""Pen, which spares the screens the arithmetic from page units to pixels."""

from pygame import FRect, Rect, Surface

from neurocade.game.ui.graphics.assets import PANEL, RULE, TEXT, Colour
from neurocade.game.ui.graphics.lettering import neon, paragraph, text
from neurocade.game.ui.graphics.page import HEIGHT, WIDTH, Page
from neurocade.game.ui.graphics.paint import Point, plate, put

TALLER = 1.3  # the most that larger text adds to a paragraph's height
BAR_STEPS = 120  # so that a growing bar needs few sprites


def fitted(page: Page, words: str, size: float, colour: Colour, bold: bool, width: int) -> Surface:
    """Set a line within `width` pixels. Larger text gives way, so that it cuts no more words."""
    pixels = page.letters(size)
    while pixels > page.px(size) and text(words, pixels, colour, bold).width > width:
        pixels -= 1
    return text(words, pixels, colour, bold, width)


class Pen:
    """A pen draws on the page, or on a part of it such as a card.

    Its places and sizes are in page units, from that part's top left corner. Whatever it draws is
    placed by an anchor of its rectangle, such as `center=(x, y)`, and that rectangle is returned.
    """

    def __init__(self, surface: Surface, page: Page, area: Rect | None = None) -> None:
        """`area` is in pixels. Without one, the pen has the whole page."""
        self.surface, self.page, self.unit, self.px = surface, page, page.unit, page.px
        self.area = page.rect(0, 0, WIDTH, HEIGHT) if area is None else area
        self.width, self.height = self.area.width / self.unit, self.area.height / self.unit
        self.middle = self.area.width // 2 / self.unit
        self.centre = self.middle, self.area.height // 2 / self.unit

    def at(self, x: float, y: float) -> tuple[int, int]:
        """Returns a place in pixels."""
        return self.area.left + round(x * self.unit), self.area.top + round(y * self.unit)

    def rect(self, x: float, y: float, width: float, height: float) -> Rect:
        return Rect(self.at(x, y), (self.px(width), self.px(height)))

    def part(self, x: float, y: float, width: float, height: float) -> "Pen":
        return Pen(self.surface, self.page, self.rect(x, y, width, height))

    def put(self, sprite: Surface, **anchor: Point) -> FRect:
        place = put(self.surface, sprite, **{name: self.at(*at) for name, at in anchor.items()})
        (x, y, width, height), unit = place.move(-self.area.x, -self.area.y), self.unit
        return FRect(x / unit, y / unit, width / unit, height / unit)

    def write(
        self,
        words: str,
        size: float,
        colour: Colour = TEXT,
        bold: bool = False,
        width: float = 0,
        **anchor: Point,
    ) -> FRect:
        """Writes one line, which is cut short to fit `width`, or else the pen's own width."""
        line = fitted(self.page, words, size, colour, bold, self.px(width or self.width))
        return self.put(line, **anchor)

    def paragraph(
        self, words: str, size: float, colour: Colour, width: float, **anchor: Point
    ) -> FRect:
        """Writes centred lines. Larger text gives way, so that it needs no further line."""
        usual = paragraph(words, self.px(size), colour, self.px(width))
        sizes = range(self.page.letters(size), self.px(size), -1)
        larger = (paragraph(words, pixels, colour, self.px(width)) for pixels in sizes)
        lines = next((each for each in larger if each.height <= TALLER * usual.height), usual)
        return self.put(lines, **anchor)

    def neon(
        self, words: str, size: float, colour: Colour, width: float = 0, **anchor: Point
    ) -> FRect:
        return self.put(neon(words, self.px(size), colour, self.px(width or self.width)), **anchor)

    def panel(
        self,
        radius: float,
        edge: Colour = RULE,
        opacity: float = 1,
        glow: float = 0,
        fill: Colour = PANEL,
    ) -> None:
        """Covers the pen's whole part with a rounded plate."""
        halo = self.px(glow) if glow else 0
        body = plate(self.area.size, self.px(radius), fill, edge, opacity, halo)
        put(self.surface, body, center=self.area.center)

    def gauge(self, share: float, colour: Colour, opacity: float = 1) -> None:
        """Draws the pen's whole part as a bar, of which this share is filled."""
        width, height = self.area.size
        self.panel(self.height / 2, RULE, opacity, fill=RULE)
        if share > 0:
            filled = max(height, width * int(BAR_STEPS * min(share, 1)) // BAR_STEPS)
            put(
                self.surface, plate((filled, height), height, colour, colour), topleft=self.at(0, 0)
            )
