import pytest

from escarmouche_domain.work.meter import Budget, charge, counted, uncounted, watched


def spend(*charges):
    def work():
        for units in charges:
            charge(units)
        return "done"

    return work


def stopped():
    return "stopped"


def test_work_is_stopped_one_unit_past_its_budget():
    assert Budget(10).run(spend(4, 6), stopped) == "done"
    assert Budget(10).run(spend(4, 7), stopped) == "stopped"


def test_a_budget_is_shared_between_its_pieces_of_work():
    budget = Budget(10)
    assert [budget.run(spend(4), stopped) for _ in range(4)] == ["done", "done", "stopped", "stopped"]


@pytest.mark.parametrize("charges", [(100,), (1,) * 100])
def test_stopped_work_costs_its_limit_however_its_charges_are_grouped(charges):
    budget = Budget(50)
    assert counted(lambda: budget.run(spend(*charges), stopped, most=20)) == ("stopped", 20)
    assert budget.left == 30


def test_an_outer_budget_does_not_make_an_inner_one_fall_back():
    assert Budget(5).run(lambda: Budget(50).run(spend(10), lambda: "simplified"), stopped) == "stopped"


def test_filling_a_cache_is_watched_but_not_counted():
    looks = []

    def work():
        uncounted(spend(*[10] * 10))
        return spend(5)()

    assert watched(lambda: Budget(5).run(work, stopped), 25, lambda: looks.append(1)) == "done"
    assert len(looks) == 4


def test_a_watcher_stops_work_through_any_budget():
    def leave():
        raise KeyError

    with pytest.raises(KeyError):
        watched(lambda: Budget(50).run(spend(30), stopped), 10, leave)


def test_a_watcher_misses_none_of_a_large_charge():
    looks = []
    watched(lambda: charge(1050), 100, lambda: looks.append(1))
    assert len(looks) == 10
