from etherflyer import api
from etherflyer.printing.aids import cards
from etherflyer.printing.art import damage_track


def test_a_pdf_does_not_depend_on_what_was_printed_before():
    battle = api.parse_battle({"ship": [{"id": "A1", "class": 1}, {"id": "B2", "class": 2}]})

    def printed(*earlier):
        for cached in (cards._particulars, damage_track.track_drawing, damage_track._box):
            cached.cache_clear()
        for ship in earlier:
            api.render_aid("cards", battle, api.PrintOptions(ships=(ship,)))
        # The first card is remembered, and the boxes that it shares with the second are forgotten.
        damage_track._box.cache_clear()
        return hash(api.render_aid("cards", battle))

    assert printed("A1") == printed()
