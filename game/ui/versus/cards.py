"""What the opponents' screen draws: a card for each, the chosen one's profile, and the rating."""

from neurocade.game.ladder import win_chance
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, Colour, colour_of, mix
from neurocade.game.ui.graphics.paint import lit_picture, picture
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.play.hud import opponent_picture
from neurocade.game.ui.system.record import Ladder
from neurocade.game.ui.versus.result import wins_and_losses
from neurocade.game.ui.widgets.scene import AppContext

GUEST = "One of your own. It plays with no handicap."
UNMEASURED = "Measure it, to play it for rating points."
MARGIN = 18


def colour_for(app: AppContext, ladder: Ladder, opponent: str) -> Colour:
    rung = ladder.opponents.get(opponent)
    return colour_of(rung.face.colour) if rung else app.palette.ai


def draw_card(
    card: Pen, app: AppContext, ladder: Ladder, opponent: str, is_chosen: bool, has_focus: bool
) -> None:
    """A rung of the ladder has a tall card, and one of the player's own agents a low one."""
    colour, name = colour_for(app, ladder, opponent), ladder.name_of(opponent)
    edge = colour if is_chosen or has_focus else mix(RULE, colour, 0.2)
    light = 0.22 if has_focus else 0.13 if is_chosen else 0.04
    card.panel(9, edge, glow=12 * has_focus, fill=mix(PANEL, colour, light))
    rating, games = app.record.rating_of(ladder, opponent), app.record.on(ladder).against
    if opponent not in ladder.opponents:
        face = opponent_picture(ladder.game, ladder.seat, opponent, card.px(30), colour)
        card.put(face, center=(24, card.height / 2))
        card.write(name, 16, bold=True, width=card.width - 52, midleft=(46, 16))
        card.write("unrated" if rating is None else str(rating), 15, FAINT, midleft=(46, 36))
        return
    face = opponent_picture(ladder.game, ladder.seat, opponent, card.px(88), colour)
    card.put(face, center=(card.middle, 54))
    card.write(name, 20, bold=True, center=(card.middle, 112))
    if played := games.get(opponent):
        card.write(str(rating), 16, colour, bold=True, midleft=(14, 135))
        tally = f"{played.wins}-{played.losses}"
        card.write(tally, 16, TEXT, width=72, midright=(card.width - 14, 135))
        if played.wins:
            beaten = lit_picture("flag", card.px(16), app.palette.gold)
            card.put(beaten, center=(card.width - 16, 16))
    else:
        card.write(str(rating), 16, colour, bold=True, center=(card.middle, 135))


def draw_rating(strip: Pen, app: AppContext, ladder: Ladder) -> None:
    """The player's rating stands beside a scale, on which the opponents are marked too."""
    record, rungs = app.record.on(ladder), list(ladder.opponents.values())
    strip.panel(12, opacity=0.9)
    strip.write("YOUR RATING", 14, FAINT, bold=True, width=116, midleft=(MARGIN, 19))
    strip.neon(str(record.rating), 24, app.palette.gold, midleft=(MARGIN - 10, 47))
    left, right = 168, strip.width - 32
    low, high = rungs[0].rating, rungs[-1].rating

    def place(rating: int) -> float:
        return left + (right - left) * min(max((rating - low) / (high - low), 0), 1)

    share = (place(record.rating) - left) / (right - left)
    strip.part(left, 45, right - left, 6).gauge(share, app.palette.gold)
    for rung in rungs:
        colour = colour_of(rung.face.colour)
        fill = colour if rung.rating <= record.rating else PANEL
        strip.part(place(rung.rating) - 7, 41, 14, 14).panel(7, colour, fill=fill)
    marker = picture("chevron", strip.px(12), app.palette.person, 270)
    strip.put(marker, center=(place(record.rating), 32))
    strip.write("You", 15, app.palette.person, bold=True, center=(place(record.rating), 16))


def _odds(own: int, other: int) -> str:
    tenths = round(10 * win_chance(own, other))
    words = {0: "hardly any", 10: "nearly all"}.get(tenths, f"{tenths} in 10")
    return f"By the ratings, you win {words}."


def draw_profile(panel: Pen, app: AppContext, ladder: Ladder, opponent: str) -> None:
    """Draws who an opponent is, how it plays, and how the player has fared against it."""
    colour, record = colour_for(app, ladder, opponent), app.record.on(ladder)
    rung, rating = ladder.opponents.get(opponent), app.record.rating_of(ladder, opponent)
    middle, width = panel.middle, panel.width - 2 * MARGIN
    panel.panel(14, colour, 0.92, glow=10)
    face = opponent_picture(ladder.game, ladder.seat, opponent, panel.px(112), colour)
    panel.put(face, center=(middle, 70))
    if rung:
        panel.neon(rung.name, 28, colour, width, center=(middle, 152))
        kind, sections = opponent.capitalize(), {"PLAYS": rung.plays, "WEAK SPOT": rung.weakness}
    else:
        panel.write(ladder.name_of(opponent), 24, colour, True, width, center=(middle, 152))
        kind, sections = "Yours", {"PLAYS": GUEST} | ({} if rating else {"RATING": UNMEASURED})
    strength = "not measured" if rating is None else f"rated {rating}"
    panel.write(f"{kind}  ·  {strength}", 17, FAINT, center=(middle, 184))
    top = 202.0
    for heading, words in sections.items():
        panel.write(heading, 13, colour, bold=True, midtop=(middle, top))
        top = panel.paragraph(words, 16, TEXT, width, midtop=(middle, top + 18)).bottom + 8
    games = wins_and_losses(record.against.get(opponent))
    lines = [_odds(record.rating, rating)] if rating is not None else []
    if earlier := app.achievements.wins(ladder.game, ladder.own_seat, opponent):
        lines.append(f"Against the old {kind}: {earlier:,} won")
    top = panel.height - 26 - 20 * len(lines)
    panel.write(f"You: {games}", 18, app.palette.gold, True, width, center=(middle, top))
    for number, words in enumerate(lines, 1):
        panel.write(words, 15, FAINT, width=width, center=(middle, top + 2 + 20 * number))
