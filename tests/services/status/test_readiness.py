def test_the_dealer_is_called_by_the_first_ready_and_the_last_and_by_none_between(casino):
    table, people = casino.table(), casino.join("Ann", "Bob", "Cy", "Di")
    table.present.update(people)
    table.until("betting")
    table.bet(people[0], player=5)
    calls = []
    for person in people:
        before = table.row.pokes
        table.do(person, "ready")
        calls.append(table.row.pokes - before)
    assert calls == [1, 0, 0, 1]
    table.look()
    assert table.frames()[-1]["type"] == "locked"
