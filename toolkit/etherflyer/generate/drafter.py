"""One request's scenario in stages, so that a search can try many candidates cheaply."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, remark
from etherflyer.generate.chance import between, pick, stream
from etherflyer.generate.fleets.drawing import Fleet, Plan, draw, redraw
from etherflyer.generate.fleets.refusal import settle
from etherflyer.generate.fleets.sources import read_sources
from etherflyer.generate.fleets.variety import sizes_to_search
from etherflyer.generate.recipes.dials import Dial, dials_of
from etherflyer.generate.recipes.reader import load_recipe
from etherflyer.generate.remarks import remarks
from etherflyer.generate.request import Request, target_shares
from etherflyer.generate.setup.fitting import set_out
from etherflyer.generate.setup.terrain import DENSITIES
from etherflyer.generate.story import with_names, with_players, with_story
from etherflyer.rules import limits
from etherflyer.words.figures import listed

ATTEMPTS = 12


class Drafter:
    """Fixes the powers, size, staging and story, or raises InputError if they cannot be had."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.recipe = load_recipe(request.kind)
        self.has_terrain = (
            bool(self.recipe.terrain or request.terrain in DENSITIES) and not request.fleets_only
        )
        self._sources = read_sources(request)
        self._plan, self.proof = settle(request, self.recipe, self._sources)
        self.sides = tuple(force.power.side for force in self._plan.forces)
        self.points = self._plan.points
        self.dials: tuple[Dial, ...] = dials_of(self.recipe, len(self.sides))
        self.targets = target_shares(request.tilt, len(self.sides))

    def draw_fleets(self, rng: Random, strength: Sequence[float] = ()) -> tuple[Fleet, ...]:
        """A fleet for each side. `strength` multiplies each side's points.

        A strength within 5% of 1 only leans the fleet: it stays within 5% of the points asked. A
        brought or mirrored fleet ignores its strength, and so do all if it cannot be met. A search,
        which gives strengths, may be shown smaller fleets from a box that has few of full size.
        """
        for wanted in (strength, ()) if strength else ((),):
            for _ in range(ATTEMPTS):
                plan = pick(rng, self._sizes) if strength and self._sizes[1:] else self._plan
                if fleets := draw(plan, rng, wanted):
                    return fleets
        return self.proof

    def redraw(self, rng: Random, fleets: Sequence[Fleet]) -> tuple[Fleet, ...] | None:
        """The same fleets but for one side's, which is drawn afresh, if it can be."""
        side = between(rng, 0, len(fleets) - 1)
        wanted = fleets[side - 1].points / self._plan.quotas[side - 1].points
        plan = min(
            self._sizes,
            key=lambda one: abs(one.quotas[0].points / self._plan.quotas[0].points - wanted),
        )
        return redraw(plan, rng, fleets, side)

    @cached_property
    def _sizes(self) -> list[Plan]:
        request = self.request
        fixed = request.points or request.against or request.all_models
        return sizes_to_search(self._plan) if request.collection and not fixed else [self._plan]

    def lay_out(
        self,
        fleets: Sequence[Fleet],
        dials: Mapping[str, float] | None = None,
        *,
        everyone: bool = True,
        layout: int = 0,
    ) -> Battle:
        """A battle with no names or prose, as `set_out` gives it. Dials left out are at default."""
        return set_out(
            self.recipe, self._plan, fleets, dials or {}, everyone=everyone, layout=layout
        )

    def lay_out_near(
        self,
        fleets: Sequence[Fleet],
        dials: Mapping[str, float],
        *,
        everyone: bool,
        layout: int = 0,
    ) -> Battle:
        """The same, but with every dial at default if these would put an objective out of reach."""
        with suppress(InputError):
            return self.lay_out(fleets, dials, everyone=everyone, layout=layout)
        return self.lay_out(fleets, everyone=everyone, layout=layout)

    def finish(self, battle: Battle) -> Battle:
        """Names, players and prose. Nothing that affects play is changed."""
        battle = with_players(with_names(battle, self._plan), self._plan)
        if not self.request.fleets_only:
            return with_story(battle, self.recipe, self._plan)
        names = listed([force.power.name for force in self._plan.forces])
        return replace(battle, title=f"The fleet{'s' * (len(self.sides) > 1)} of {names}")

    def announce(self, bare: Battle, done: Battle) -> None:
        """Remark on whatever in a finished battle is not as it was asked for."""
        for text in remarks(self._plan, self._sources, bare, done):
            remark(text)

    @property
    def will_playtest(self) -> bool:
        """Fleets alone may be too large, or for too few sides, for computer captains."""
        ships = sum(len(fleet.ships) for fleet in self.proof)
        return self.request.playtest and len(self.sides) > 1 and ships <= limits.PLAYTEST_SHIPS

    def first_draft(self) -> Battle:
        """The first candidate, neither playtested nor finished."""
        with suppress(InputError):
            rng = stream(self.request.seed, f"{self.recipe.kind} fleets")
            return self.lay_out(self.draw_fleets(rng))
        return self.lay_out(self.proof)
