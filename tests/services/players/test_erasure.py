"""A deleted name is nowhere in the database."""

import msgspec
import pytest
from django.core.management import call_command

from table.game import frames
from table.models import Table
from table.services.money import audit
from table.services.play import snapshots
from table.services.players import erasure, moderation, players, recovery
from tests.support.evening import Evening


def test_no_name_that_a_deleted_player_had_is_left_in_any_row(casino, capsys):
    evening = Evening(casino, "Bo", "Cy", host="Zelda", name="Zelda's birthday", style="big")
    (zelda, bo, cy), public = evening.people, casino.table(style="chemin")
    evening.table.present = set(evening.people)
    evening.order("top_up", zelda, amount=100)
    evening.table.do(zelda, "chat", text="Zelda here")
    moderation.remove_chat_line("op", zelda.chatline_set.get())
    recovery.use_for_place(evening.order("recovery_link", cy)["link"].split("/")[-2], evening.table.pk, "browser")
    evening.table.until("betting")
    evening.table.bet(zelda, player=10)
    assert evening.table.until("turn")["call"]["nickname"] == "Zelda"
    evening.table.until("result")
    players.rename(zelda, "Zuleika")
    moderation.rename("op", zelda, "Zenobia")
    moderation.set_muted("op", zelda, True, "zenobia was rude")
    for player in (zelda, bo):
        public.do(player, "sit")
    public.until("turn")
    public.do(zelda, "pass")
    evening.order("hand_over", bo)
    for name in ("Zara", "Zita"):
        evening.order("rename", zelda, by=bo, text=name)

    Table.objects.filter(slug="big").update(state_json="damaged")
    erasure.delete(zelda)
    Table.objects.filter(slug="big").update(state_json="{}")
    public.until("cancelled")
    call_command("dumpdata")
    dump = capsys.readouterr().out.lower()
    assert '"bo"' in dump
    assert Table.objects.get(pk=evening.table.pk).name == "—'s birthday"
    assert [name for name in ("zelda", "zuleika", "zenobia", "zara", "zita") if name in dump] == []
    assert audit.run().problems == []


@pytest.mark.parametrize(
    ("name", "later_name", "title", "left"),
    [
        ("太郎", "Taro", "太郎の誕生日", "—の誕生日"),
        ("Ann Lee", "Ann", "Ann Lee's Annual", "—'s Annual"),
        ("金", "Kim", "金曜日のバカラ (金)", "金曜日のバカラ (—)"),
    ],
)
def test_a_whole_name_goes_from_a_title_and_no_other_word_does(casino, name, later_name, title, left):
    evening = Evening(casino, host=name, name=title)
    evening.order("close")
    players.rename(evening.host, later_name)
    erasure.delete(evening.host)
    assert Table.objects.get(pk=evening.table.pk).name == left


def test_a_missed_step_is_read_with_todays_names(casino):
    table, (ann, bo) = casino.table(style="chemin"), casino.join("Ann", "Bo")
    for player in (ann, bo):
        table.do(player, "sit")
    asked = table.until("turn")
    table.do(ann, "pass")
    players.rename(ann, "Anna")
    turn, choice = (step.frame for step in snapshots.steps_after(table.pk, asked["seq"] - 1, 2))
    assert {turn["nickname"], turn["call"]["nickname"], choice["nickname"], choice["call"]["nickname"]} == {"Anna"}
    msgspec.convert([turn, choice], list[frames.Outgoing])
