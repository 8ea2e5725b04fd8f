"""The service functions as programs call them, with every argument checked."""

from etherflyer.files.battle import writer
from etherflyer.generate import rebalance as rebalancing
from etherflyer.playtest import plan_trials, report
from etherflyer.referee import game, validation
from etherflyer.referee.advice import review
from etherflyer.referee.single import check, sighting
from etherflyer.rules import boarding, damage, firing, vessels
from etherflyer.rules import points as pricing
from etherflyer.service import (
    advising,
    comparing_rules,
    generating,
    opening,
    pictures,
    playing,
    printing,
)
from etherflyer.service.arguments import TURN_NUMBER, checked

load_battle = checked(opening.load_battle)
parse_battle = checked(validation.parse_battle)
battle_text = checked(writer.battle_text)

build_vessel = checked(vessels.build_vessel)
present_values = checked(damage.present_values)
points = checked(pricing.points)
hit_chance = checked(firing.hit_chance)
boarding_chance = checked(boarding.boarding_chance)

check_plot = checked(check.check_plot)
sight = checked(sighting.sight)
play_battle = checked(game.play_battle)
review_battle = checked(review.review_battle)
roll_dice = checked(game.roll_dice)
start_game = checked(playing.start_game)

playtest = checked(report.playtest)
compare_plans = checked(plan_trials.compare_plans)
compare_rules = checked(comparing_rules.compare_rules)
advise = checked(advising.advise)
with_advice = checked(advising.with_advice)
generate = checked(generating.generate)
rebalance = checked(rebalancing.rebalance)

briefing_markdown = checked(generating.briefing_markdown, turn=TURN_NUMBER)
render_aid = checked(printing.render_aid)
render_aid_files = checked(printing.render_aid_files)
deployment_map = checked(pictures.deployment_map, turn=TURN_NUMBER)
referee_picture = checked(pictures.referee_picture, turn=TURN_NUMBER)
game_picture = checked(pictures.game_picture)
