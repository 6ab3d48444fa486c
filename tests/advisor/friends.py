"""A table of friends who use the page at random: they play, tap wrongly, undo and reload."""

import random

from solver.answers.phrases import score_name
from solver.game.dice import without
from tests.advisor.model import Evening, check
from tests.advisor.phone import cargo_keys, dice_keys, score_keys


class Friends:
    """After everything that they do, the screen is checked against the Python objects."""

    def __init__(self, phone, table, seed):
        self.phone, self.rng = phone, random.Random(seed)
        self.rules = table.policy("score", None).game.settings
        self.history = [(Evening.at(table), 0)]  # each with the taps of Undo that take it back
        self.keep = check(self.evening, phone.press())

    @property
    def evening(self):
        return self.history[-1][0]

    def play(self, actions):
        for _ in range(actions):
            others = [self.undo, self.wrong_tap, self.reload, self.go_on]
            self.rng.choices(others, [6, 4, 0.5, 90])[0]()

    def do(self, keys, evening, undos=1):
        self.history.append((evening, undos))
        self.keep = check(evening, self.phone.press(*keys))

    def undo(self):
        for _ in range(min(self.rng.choice([1, 1, 2, 5]), len(self.history) - 1)):
            _, taps = self.history.pop()
            self.keep = check(self.evening, self.phone.press(*["#undo"] * taps))

    def reload(self):
        self.keep = check(self.evening, self.phone.reload())

    def wrong_tap(self):
        """A die too many, a tap on Next too soon or on the crew; or dice that are taken back."""
        evening = self.evening
        if evening.candidates or evening.match_is_over:
            check(evening, self.phone.press("#cargo", "#score", "#clear"))
        elif evening.fallen and self.rng.random() < 0.7:
            place = self.rng.randrange(len(evening.fallen))
            fallen = evening.fallen[:place] + evening.fallen[place + 1 :]
            self.do([f"#tray [value='[\"take back\",{place}]']"], evening._replace(fallen=fallen))
        elif evening.steps and self.rng.random() < 0.3:
            self.do(["#clear"], evening.cleared())
        elif evening.in_hand:
            check(evening, self.phone.press("#next", *["#tray .held"] * bool(evening.turn.held)))
        elif evening.turn.over or self.keep == evening.turn.cargo:
            screen = self.phone.press(*dice_keys([1]))
            assert "not counted" in screen.notice
            check(evening, screen)

    def go_on(self):
        evening, luck = self.evening, self.rng.random()
        if evening.match_is_over:
            self.undo()
        elif evening.candidates:
            seat = self.rng.choice(evening.candidates)
            self.do([f"#players [value='{evening.player(seat)}']"], evening.picking(seat))
        elif not evening.steps and not evening.fallen and luck < 0.7:
            self.enter_score() if luck < 0.55 else self.enter_cargo()
        elif evening.turn.over:
            self.do(["#next"], evening.ended())
        elif evening.in_hand:
            self.throw_die(evening)
        else:
            self.move()

    def face(self):
        """The crew's faces come up more often than they would, to give more cargoes."""
        faces = [
            *range(1, self.rules["faces"] + 1),
            *without(self.rules["sequence"], self.evening.turn.held + self.evening.fallen),
        ]
        return self.rng.choice(faces)

    def throw_die(self, evening):
        face = self.face()
        self.do(dice_keys([face]), evening.with_die(face))

    def move(self):
        """Follow the advice, or else stop or tap other dice to re-roll."""
        evening, cargo = self.evening, self.evening.turn.cargo
        is_wilful = evening.picked is None and self.rng.random() < 0.4
        keep = self.rng.choice(evening.turn.moves) if is_wilful else self.keep
        if keep == cargo:
            self.do(["#next"], evening.step("play", keep).ended())
        elif is_wilful:
            free = [
                n for n, face in enumerate(cargo) if cargo[: n + 1].count(face) > keep.count(face)
            ]
            keys = [f"#tray [value='[\"pick\",{place}]']" for place in free]
            self.do(keys, evening._replace(picked=keep), len(keys))
        else:
            self.throw_die(evening.step("play", keep))

    def with_cargo(self, cargo, left):
        """The turn after throws that set nothing aside, and then the crew with this cargo."""
        evening, rules = self.evening._replace(is_recorded=False), self.rules
        miss = next(face for face in range(1, rules["faces"] + 1) if face not in rules["sequence"])
        for _ in range(rules["rolls"] - left - bool(cargo)):
            evening = evening.step("throw", (miss,) * rules["dice"])
        return evening.step("throw", rules["sequence"] + cargo) if cargo else evening

    def cargo(self, faces):
        return tuple(self.rng.choices(faces, k=self.rules["dice"] - len(self.rules["sequence"])))

    def enter_cargo(self):
        cargo, left = (
            self.cargo(range(1, self.rules["faces"] + 1)),
            self.rng.randrange(self.rules["rolls"]),
        )
        keys = cargo_keys(cargo, left)
        self.do(keys, self.with_cargo(cargo, left), len(keys))

    def enter_score(self):
        """Scores come from few faces, so that many are level."""
        cargo = self.cargo([2, self.rules["faces"]]) if self.rng.random() < 0.7 else ()
        evening = self.with_cargo(cargo, self.rng.randrange(self.rules["rolls"]) if cargo else 0)
        evening = evening if evening.turn.over else evening.step("play", evening.turn.cargo)
        self.do(score_keys(score_name(evening.turn.payoffs[0])), evening.ended())
