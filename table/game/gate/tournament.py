"""A party tournament as the room sees it. Its chips are those after the last hand, so it holds no sealed stake."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from heapq import nlargest

from table.game import frames
from table.game.books import Backing
from table.game.formats.party import places, schedule
from table.game.frames import parts
from table.game.gate.chips import NAMED_BETTORS, Membership, spot_totals
from table.game.gate.names import person, team_of
from table.game.state import Party, PartyStage, Person, RoundState
from table.rules.bets import CHIP

NAMED_BACKERS = 5


def party_info(party: Party) -> parts.Party:
    line = places.cut_line(party)
    return parts.Party(
        stage=party.stage,
        hands=party.hands,
        played=party.played,
        final_from=party.final_from,
        minimum=schedule.minimum(party.stack, party.hands, party.played),
        entrants=len(party.entrants),
        still_in=len(party.still_in),
        cut=line[0] if line else None,
        rebuys_open=party.takes_rebuys,
        latecomers_open=party.takes_latecomers,
    )


def entry(who: Person, how: str, chips: int) -> parts.Entry:
    return parts.Entry(*person(who), chips, how)


def own_places(party: Party, only: Container[int] | None = None) -> dict[int, frames.Place]:
    """By the one player who is sent each."""
    line, placed = places.cut_line(party), places.places(party)
    found = {}
    for player, entrant in party.entrants.items():
        if only is not None and player not in only:
            continue
        found[player] = frames.Place(
            place=placed.get(player),
            of=len(placed),
            chips=entrant.chips,
            out=entrant.exit,
            from_cut=places.from_cut(line, entrant),
            missed=entrant.missed,
            may_rebuy=places.may_rebuy(party, entrant),
        )
    return found


def rivals(party: Party | None, player: int) -> tuple[int, ...]:
    """The chips of the others who are still in, as the standings give them."""
    others = party.contenders.items() if party else ()
    return tuple(sorted((entrant.chips for other, entrant in others if other != player), reverse=True))


def party_rows(party: Party, members: Sequence[Membership]) -> list[parts.Placing]:
    """The entrants by place, and then those who have none."""
    people = {member.person.id: member.person for member in members}
    muted, placed = {member.person.id for member in members if member.muted}, places.places(party)
    backers: defaultdict[int, list[Person]] = defaultdict(list)
    for backer, player in party.backing.items():
        if backer in people:
            backers[player].append(people[backer])
    rows = []
    for player in dict.fromkeys([*placed, *party.entrants]):
        if player in people:
            entrant, fans, place = party.entrants[player], backers[player], placed.get(player)
            row = parts.Placing(*person(people[player]), entrant.chips, place, player in muted)
            row.out, row.moved = entrant.exit, (entrant.place_before or place) - place if place else 0
            row.backers, row.backed_by = len(fans), [parts.Named(*person(fan)) for fan in fans[:NAMED_BACKERS]]
            rows.append(row)
    return rows


def open_bets(party: Party, play: RoundState, backings: Sequence[Backing]) -> parts.OpenBets:
    """Only at the lock. Someone who has withdrawn since they bet counts in the totals alone."""
    totals = spot_totals(backing.stakes for backing in backings)
    backings = [backing for backing in backings if backing.person.id in party.entrants]
    shown = [
        parts.OpenBet(
            *person(who), party.entrants[who.id].chips, stakes, who.id in play.automatic, team_number=team_of(who)
        )
        for who, stakes in nlargest(NAMED_BETTORS, backings, key=lambda backing: sum(backing.stakes.values()))
    ]
    leader = _sole_leader({player: entrant.chips for player, entrant in party.contenders.items()})
    people = {who.id: parts.Named(*person(who)) for who, _ in backings}
    if_player = _leader_if(party, backings, "player", 100)
    if_banker = {_leader_if(party, backings, "banker", percent) for percent in (100, 50)}  # half on a winning 6
    return parts.OpenBets(
        totals=totals,
        bettors=shown,
        leader=people.get(leader),
        if_player=people.get(if_player),
        if_banker=people.get(if_banker.pop()) if len(if_banker) == 1 else None,
        deciding=party.stage is PartyStage.PLAY_OFF or party.played == party.hands - 1,
    )


def _leader_if(party: Party, backings: Iterable[Backing], hand: str, percent: int) -> int:
    """Should that hand win, and every side bet lose."""
    chips = Counter({player: entrant.chips for player, entrant in party.contenders.items()})
    for who, stakes in (backing for backing in backings if backing.person.id in chips):
        won = stakes.get(hand, 0)
        chips[who.id] += won + won * percent // 100 // CHIP * CHIP - sum(stakes.values())
    return _sole_leader(chips)


def _sole_leader(chips: Mapping[int, int]) -> int:
    """Zero if the lead is shared."""
    most = max(chips.values(), default=0)
    leaders = [player for player, amount in chips.items() if amount == most]
    return leaders[0] if len(leaders) == 1 else 0
