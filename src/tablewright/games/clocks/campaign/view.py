"""A campaign as one viewer knows it, built up from what they may see."""

from dataclasses import dataclass

from tablewright.games.clocks.campaign.news import ClockFace, Fortune
from tablewright.games.clocks.campaign.state import Campaign, Proposal, Visibility


@dataclass(frozen=True)
class View:
    night: int
    clocks: tuple[ClockFace, ...]
    in_force: tuple[Fortune, ...]
    queued: tuple[Fortune, ...]
    proposals: tuple[Proposal, ...]


def view(campaign: Campaign, gm: bool) -> View:
    """What the GM knows, or else what every player and spectator does."""
    known = [clock for clock in campaign.clocks if gm or clock.visibility is not Visibility.GM_ONLY]
    return View(
        campaign.night,
        clocks=tuple(ClockFace.of(clock, gm) for clock in known),
        in_force=tuple(Fortune.of(each, gm) for each in campaign.in_force),
        queued=tuple(Fortune.of(each, gm) for each in campaign.queued if gm or not each.secret),
        proposals=campaign.proposals if gm else (),
    )
