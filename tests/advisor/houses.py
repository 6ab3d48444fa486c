"""The options of the pages under test."""

HOUSES = {
    "basic": {},
    "drinks": {"players": 4, "variant": "loser-drinks"},
    "three": {"players": 3},
    "ties-first": {"players": 3, "ties": "first"},
    "leader": {"players": 3, "leader_sets_rolls": True},
    "race": {"scoring": "cargo", "first_to": 22},
    "at-once": {"scoring": "cargo", "first_to": 22, "finish_round": False},
    "six-locked": {"dice": 6, "reroll": "locked", "players": 3},
    "locked": {"reroll": "locked", "rolls": 4, "any_order": True, "players": 3},
    "three-locked": {"reroll": "locked", "dice": 5, "faces": 4, "sequence": "4,3", "rolls": 4},
    "loaded": {"weights": "1,1,1,1,1,2", "cargo_score": "1,1=13", "reroll": "any", "players": 3},
    "halves": {"dice": 4, "faces": 4, "sequence": "4,4", "rolls": 4, "bonus": "1/2"},
    "thirds": {"bonus": "1/3", "goal": "pot", "starter": "fixed", "players": 2},
    "low": {"dice": 5, "faces": 3, "sequence": "1,2", "low": True, "reroll": "any"},
    "prizes": {"prizes": "5,2,2", "players": 5, "faces": 4, "dice": 4},
    "one-roll": {"dice": 5, "faces": 12, "sequence": "12", "rolls": 1},
    "long": {"dice": 2, "faces": 7, "sequence": "7", "rolls": 9, "bonus": "1/2"},
}
