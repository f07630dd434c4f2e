from helpers import GAMES, rows_of


def random_grid(dice, game, longest):
    family = dice.choice(
        ["random", "split", "maze", "comb", "rooms"] if game == "chase" else ["rings", "runs"]
    )
    size = [dice.randint(1, min(longest, 14)), dice.randint(2, longest)]
    walls = dice.choice([None, 0, 0.02, 0.2, 0.4])
    if game == "chase":
        dice.shuffle(size)
    chunks = GAMES[game].generate_chunks(
        size, seed=dice.getrandbits(32), family=family, walls=walls
    )
    return rows_of(next(chunks)[0])
