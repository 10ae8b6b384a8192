from tests.bench.__main__ import main


def test_the_benchmark_and_both_baselines_run(redis, capsys):
    main(["--smoke", "--database=SQLite", "cards", "bursts"])
    assert capsys.readouterr().out.count("target at") == 3
