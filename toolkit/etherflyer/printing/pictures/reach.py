"""Everywhere that a vessel can end its turn."""

from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.paths import Box
from etherflyer.printing.canvas.style import BLACK, HAIR, MEDIUM, WHITE, Press, Type
from etherflyer.printing.pictures.table_view import TableView, bounds, framed
from etherflyer.referee.records import Reach

_NEARBY = 30  # cm from any place reached, within which other vessels are shown


def reach_view(press: Press, reach: Reach, width: float) -> TableView:
    """A dot for each place, with a whisker for each way that the vessel can face there."""
    places = [reach.start.at, *(pose.at for pose in reach.poses)]
    near = bounds(places, _NEARBY)
    others = [other for other in reach.others if near.meets(Box(*other[1].at, 0, 0))]
    largest = max([reach.base_cm, *(base for _, _, base in others)])
    view = bounds([*places, *(pose.at for _, pose, _ in others)], largest + 1)
    chart = framed(press, view, width, width)
    chart.ground(None)
    chart.terrain(pieces := dict(reach.pieces))
    spots = dict.fromkeys((round(x, 2), round(y, 2)) for x, y in map(chart.paper, places[1:]))
    chart.fill(paths.joined(paths.circle(*at, chart.scale * 0.75) for at in spots), WHITE)
    for _, pose, base in others:
        chart.base(*pose, base, 1)
    outline = paths.hexagon(
        chart.paper(reach.start.at), reach.base_cm * chart.scale, reach.start.heading
    )
    chart.shape(outline, press.inks.rose, 0.5, press.side_ink(0))
    bow = paths.towards(
        chart.paper(reach.start.at), reach.start.heading, reach.base_cm * chart.scale / 2
    )
    chart.fill(
        paths.arrowhead(bow, reach.start.heading, reach.base_cm * chart.scale / 2.6),
        press.side_ink(0),
    )
    whisker, colour = min(4, chart.scale * 0.42), press.side_ink(1)
    ends = [(chart.paper(pose.at), pose.heading) for pose in reach.poses]
    whiskers = (paths.polyline(at, paths.towards(at, heading, whisker)) for at, heading in ends)
    chart.stroke(paths.joined(whiskers), min(MEDIUM, max(HAIR, whisker / 9)), colour)
    chart.fill(paths.joined(paths.circle(*at, max(0.12, whisker / 6)) for at in spots), BLACK)
    chart.finish()
    for name, pose, base in [(reach.ship, reach.start, reach.base_cm), *others]:
        chart.tag(pose.at, base / 2, name, Type("bold", 8.5))
    chart.name_terrain(pieces)
    return chart
