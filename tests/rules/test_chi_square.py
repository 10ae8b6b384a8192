import pytest

from tests.rules.chi_square import measure, p_value


def test_the_tail_matches_published_critical_values():
    assert [p_value(5.991, 2), p_value(68.669, 51)] == pytest.approx([0.05, 0.05], abs=1e-4)


def test_a_seeded_sample_of_the_draw_looks_uniform():
    assert min(p for _, _, p in measure(10_000).values()) > 0.001
