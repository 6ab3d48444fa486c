"""A table of friends who use the page at random: they play, come and go, and put things right."""

import random
from collections import Counter

from solver.answers.phrases import score_name
from solver.game.dice import without
from tests.advisor.model import Evening, check, game_of, starting_with
from tests.advisor.phone import cargo_keys, dice_keys, score_keys


class Friends:
    """After everything that they do, the screen is checked against the Python objects."""

    def __init__(self, phone, table, seed):
        self.phone, self.rng = phone, random.Random(seed)
        self.rules = game_of(**table.rules).settings
        self.history = [(Evening.at(table), 0)]  # each with the taps of Undo that take it back
        self.undone, self.done = [], Counter()
        self.keep = check(self.evening, phone.press())

    @property
    def evening(self):
        return self.history[-1][0]

    def play(self, actions):
        for _ in range(actions):
            others = [self.undo, self.redo, self.wrong_tap, self.reload, self.change_seats]
            weights = [5, 25 if self.undone else 0, 5, 0.5, 4, 4, 90]
            self.rng.choices([*others, self.correct, self.go_on], weights)[0]()

    def follow_the_advice(self):
        """To the end of the match, with every die tapped in."""
        while not (evening := self.evening).match_is_over:
            if evening.candidates or evening.turn.over or evening.in_hand:
                self.go_on(takes_shortcuts=False)
            else:
                self.move(wilfulness=0)

    def do(self, keys, evening, undos=1):
        self.history.append((evening, undos))
        self.undone.clear()
        self.keep = check(evening, self.phone.press(*keys))

    def undo(self):
        for _ in range(min(self.rng.choice([1, 1, 2, 5]), len(self.history) - 1)):
            self.undone.append(self.history.pop())
            screen = self.phone.press(*["#undo"] * self.undone[-1][1])
            assert screen.notice.startswith("Took back ")
            self.keep = check(self.evening, screen)

    def redo(self):
        self.history.append(self.undone.pop())
        self.keep = check(self.evening, self.phone.press(*["#redo"] * self.history[-1][1]))
        self.done["redo"] += 1

    def change_seats(self):
        """Somebody leaves, joins, comes back or moves up. The table stays near its first size."""
        evening, size = self.evening, self.evening.table.options["players"]
        seats, rounds = evening.seats, (*evening.rounds, evening.round)
        has_just_changed = len(self.history) > 1 and self.history[-2][0].seats != seats
        if evening.candidates or evening.match_is_over or not evening.rounds or has_just_changed:
            return
        if evening.table.goal == "points" and evening.table.is_match:
            return  # the solver takes no standings that a match cannot reach
        known = {player for round in rounds for player in round.order[: len(round.turns)]}
        away, changes = sorted(known - set(seats)), []
        if len(seats) >= max(size, 3) and len(evening.round.order) > 2:
            leaver = self.rng.choice(seats)
            changes.append(("leave", f"#leave-{leaver}", tuple(p for p in seats if p != leaver)))
        if len(seats) <= min(size, 9) and size > 1:
            new = min(set(range(99)) - known - set(seats))
            changes.append(("join", f"[name=players][value='{len(seats) + 1}']", (*seats, new)))
        if len(seats) <= min(size, 9) and away:
            changes.append(("back", f"#away [value='{away[0]}']", self.with_return(away[0])))
        if len(seats) > 2:
            changes.append(("move", f"#up-{seats[2]}", (seats[0], seats[2], seats[1], *seats[3:])))
        if changes:
            kind, key, seats = self.rng.choice(changes)
            self.do(["#summary", key, "#done"], evening.seated(seats))
            self.done[kind] += 1

    def with_return(self, player):
        """The seats, with a player back behind whoever came before them when they last played."""
        seats, rounds = self.evening.seats, (*self.evening.rounds, self.evening.round)
        order = next(round.order for round in reversed(rounds) if player in round.order)
        before = [each for each in starting_with(order, player) if each in seats]
        seat = seats.index(before[-1]) + 1 if before else len(seats)
        return (*seats[:seat], player, *seats[seat:])

    def correct(self):
        """Any score of the evening, where the result decides no start and no roll-off was made."""
        evening = self.evening
        rounds, options = (*evening.rounds, evening.round), evening.table.options
        is_plain = not options.keys() & {"leader_sets_rolls", "finish_round"}
        first = 0 if evening.table.starter in ("rotate", "back", "fixed") else len(evening.rounds)
        numbers = [n for n in range(first, len(rounds)) if rounds[n].turns and not rounds[n].picks]
        if not (numbers and is_plain) or evening.candidates:
            return
        number = self.rng.choice(numbers)
        seat, turn = self.rng.randrange(len(rounds[number].turns)), self.scored().as_turn()
        if turn.score == rounds[number].turns[seat].score:
            return
        key = f"#answers [value='{score_name(turn.score)}']"
        keys = [f"#board li:nth-child({seat + 1}) button", key]
        if number < len(evening.rounds):
            score = f"#tonight [value$=' {number} {rounds[number].order[seat]}']"
            keys = ["#show-evening", score, key, "#show-play"]
        self.do(keys, evening.corrected(number, seat, turn))
        self.done["correct"] += 1

    def reload(self):
        self.keep = check(self.evening, self.phone.reload())

    def wrong_tap(self):
        """A die too many, a tap on Next too soon; or dice that are taken back."""
        evening = self.evening
        has_thrown = evening.steps and evening.steps[-1][0] == "throw"
        has_whole_throw = has_thrown and evening.is_recorded and not evening.fallen
        if evening.candidates or evening.match_is_over:
            check(evening, self.phone.press("#cargo", "#score", "#clear"))
        elif evening.fallen and self.rng.random() < 0.7:
            place = self.rng.randrange(len(evening.fallen))
            self.do([f"#tray [value='[\"take back\",{place}]']"], evening.without_die(place))
        elif has_whole_throw and self.rng.random() < 0.5:
            place = self.rng.randrange(len(evening.steps[-1][1]))
            self.do([f"#last-dice > :nth-child({place + 1})"], evening.without_die(place))
        elif evening.steps and self.rng.random() < 0.3:
            self.do(["#clear"], evening.cleared())
        elif evening.in_hand:
            check(evening, self.phone.press("#next"))
        elif evening.turn.over or self.keep == evening.turn.cargo:
            screen = self.phone.press(*dice_keys([1]))
            assert "not counted" in screen.notice
            check(evening, screen)

    def go_on(self, takes_shortcuts=True):
        evening, luck = self.evening, self.rng.random()
        if evening.match_is_over:
            self.undo()
        elif evening.candidates:
            player = self.rng.choice(evening.candidates)
            self.do([f"#players [value='{player}']"], evening.picking(player))
        elif takes_shortcuts and not evening.steps and not evening.fallen and luck < 0.8:
            self.enter_score() if luck < 0.7 else self.enter_cargo()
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

    def move(self, wilfulness=0.4):
        """Follow the advice, or else stop or tap other dice to re-roll."""
        evening, cargo = self.evening, self.evening.turn.cargo
        is_wilful = evening.picked is None and self.rng.random() < wilfulness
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
        evening, rules = self.evening.cleared()._replace(is_recorded=False), self.rules
        miss = next(face for face in range(1, rules["faces"] + 1) if face not in rules["sequence"])
        for _ in range(evening.rolls - left - bool(cargo)):
            evening = evening.step("throw", (miss,) * rules["dice"])
        return evening.step("throw", rules["sequence"] + cargo) if cargo else evening

    def cargo(self, faces):
        return tuple(self.rng.choices(faces, k=self.rules["dice"] - len(self.rules["sequence"])))

    def enter_cargo(self):
        cargo, left = (
            self.cargo(range(1, self.rules["faces"] + 1)),
            self.rng.randrange(self.evening.rolls),
        )
        keys = cargo_keys(cargo, left)
        self.do(keys, self.with_cargo(cargo, left), len(keys))

    def scored(self):
        """A turn that is over. Scores come from few faces, so that many are level."""
        cargo = self.cargo([2, self.rules["faces"]]) if self.rng.random() < 0.7 else ()
        evening = self.with_cargo(cargo, self.rng.randrange(self.evening.rolls) if cargo else 0)
        return evening if evening.turn.over else evening.step("play", evening.turn.cargo)

    def enter_score(self):
        evening = self.scored()
        turn, keys = evening.as_turn(), score_keys(score_name(evening.turn.payoffs[0]))
        leads = "leader_sets_rolls" in evening.table.options and not evening.round.turns
        rolls = [f"#lefts [value='{turn.rolls}']"] if leads and turn.score else []
        self.do([*keys, *rolls], evening.ended(), 1 + len(rolls))
