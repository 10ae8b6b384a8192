"""The ways of playing, as pure functions."""

import pytest

from table.game import computer, gate
from table.game.computer.seat import Move, SeatView
from table.game.frames import parts
from table.rules.coup import Hand, banker_draws
from tests.game.formats import tournaments
from tests.support.chemin import Game
from tests.support.memory import MemoryCasino


def seat_at(table, player, **own):
    state = table.state
    peek = next(iter(gate.peeks(state.play).get(player.pk, ())), None)
    known = {"peek": peek, "rivals": gate.rivals(state.party, player.pk)}
    return SeatView(gate.public(state), player.pk, 100_000, round(table.chips(player) * 100), {}, **known)._replace(
        **own
    )


@pytest.mark.parametrize("way", computer.WAYS)
def test_a_bet_is_the_same_whatever_the_sealed_bets_and_the_house_seed(monkeypatch, way):
    seats = []
    for rivals_bet in ({"player": 200}, {"banker": 777, "tie": 20}):
        casino = MemoryCasino(monkeypatch)
        table, (me, rival) = casino.party(hands=4, people="AB")
        table.until("betting")
        table.bet(rival, **rivals_bet)
        table.transaction(lambda context, stakes=rivals_bet: setattr(context.play, "house_seed", str(stakes)))
        seats.append(seat_at(table, me))
    assert seats[0] == seats[1]
    assert computer.next_move(way, seats[0]) == computer.next_move(way, seats[1]) is not None


@pytest.mark.parametrize("way", computer.WAYS)
def test_a_draw_is_the_same_whatever_the_hidden_cards(monkeypatch, way):
    moves = []
    for cards in ("2s 4c 3h Kd 6d 7d", "2s 7c 3h Kh 9s As"):
        game = Game(MemoryCasino(monkeypatch))
        game.casino.stack(cards)
        game.play("A bank 100, B banco")
        game.turn()
        seat = seat_at(game.table, game.people["B"])
        moves.append((seat, computer.next_move(way, seat)))
    assert moves[0] == moves[1]
    assert moves[0][1] == Move("draw")


@pytest.mark.parametrize(("own", "third"), [("3c", "8d"), ("3c", "9d"), ("6c", "7d"), ("4c", "Kd")])
def test_a_banker_goes_by_the_punters_third_card(casino, own, third):
    game = Game(casino)
    casino.stack(f"2s {own} Kh Kd {third} 2d")
    game.play("A bank 100, B banco, B draw, A show")
    assert game.turn().hand is Hand.BANKER
    draws = banker_draws(int(own[0]), int(third[0].replace("K", "0")))
    assert computer.next_move("steady", seat_at(game.table, game.people["A"])) == Move("draw" if draws else "stand")


def test_each_way_does_what_it_says(casino):
    casino.stack("9s 2c Kh 3d")
    table, [me] = casino.table(side_bets=["big", "dragon_7"]), casino.join("A")
    for _ in range(3):
        table.until("betting")

    def stakes(way, **own):
        return computer.next_move(way, seat_at(table, me, **own)).stakes

    def after(returned):
        return parts.Settlement(1, {}, {}, 5000, returned)

    assert (stakes("steady"), stakes("road")) == ({"banker": 2000}, {"player": 4000})
    assert [stakes("doubler", last=after(back))["player"] for back in (0, 5000, 10_000)] == [10_000, 5000, 2000]
    assert stakes("doubler", last=after(0), balance=750) == {"player": 700}
    assert stakes("longshot").keys() & {"tie", "big", "dragon_7"}
    assert computer.next_move("steady", seat_at(table, me, balance=50)) is None


def test_the_tournament_player_wins_the_largest_share():
    shares = tournaments.shares(120, each=1, hands=8)
    assert max(shares, key=shares.get) == "tactician"


@pytest.mark.parametrize(
    ("name", "reserved"), [("steady bot", True), ("luckybot 2", True), ("steady", False), ("robot", False)]
)
def test_only_the_computers_own_names_are_reserved(name, reserved):
    assert computer.is_reserved(name) == reserved
