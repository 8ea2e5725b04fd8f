"""A game and its file, kept alike. A step counts only once it has been written."""

import stat
from dataclasses import replace

from etherflyer.battle.model import Battle
from etherflyer.errors import within
from etherflyer.files.battle.writer import battle_text
from etherflyer.files.storage import swap_file
from etherflyer.referee.live.table_game import TableGame
from etherflyer.service.folder import Changed, Folder, discreetly
from etherflyer.service.play.steps import AnyGame
from etherflyer.service.playing import Game
from etherflyer.service.rewriting import rewritten


class GameFile:
    game: AnyGame

    def __init__(self, folder: Folder, name: str) -> None:
        self.folder, self.name = folder, name
        self._stamp = self._text = ""

    def reread(self) -> bool:
        """Follow the file if it has been changed elsewhere, and say whether it has."""
        if (stamp := self.folder.stamp(self.name)) == self._stamp:
            return False
        self.folder.file(self.name)
        if changed := (text := self.folder.text(self.name)) != self._text or not text:
            battle = discreetly(text, self.name)
            with within(self.name):
                game = TableGame.start(battle) if battle.on_table else Game.start(battle)
            self._text, self._battle, self._is_plain = text, battle, text == battle_text(battle)
            if game.battle != battle:  # opening it rolled ties, which must not be rolled again
                self._text = ""
                self._write(game.battle, text)
            self.game = game
        self._stamp = stamp
        return changed

    def save(self, game: AnyGame) -> None:
        self._write(game.battle, self._text)
        self.game = game

    def _write(self, battle: Battle, was: str) -> None:
        if self._is_plain:
            text = battle_text(battle)
        else:  # it keeps a player's own comments and layout, which takes longer
            finished = replace(battle, unfinished=None)
            text = rewritten(was, self._battle, finished)
            text = rewritten(text, finished, battle) if battle.unfinished else text

        def change(found: str) -> str:
            if found != was:
                raise Changed(f"{self.name} has just been changed elsewhere. Look again.")
            return text

        path = self.folder.file(self.name)
        quick = self._is_plain and path.stat().st_mode & stat.S_IWUSR
        if not (quick and swap_file(path, was.encode(), text.encode())):
            self.folder.edit(self.name, change)  # which keeps any encoding, or says what is wrong
        self._text, self._battle = text, battle
