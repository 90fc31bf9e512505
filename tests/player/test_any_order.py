"""Every lesson's player, through random sequences of all that a student can do in it."""

import numpy as np
import pytest

import stepper
from stepper.data import BUNDLED
from stepper.lessons import LESSONS
from tests.player.page import Page, assert_same_run, remade

ACTIONS_IN_A_ROW = 25
LEFT_OUT = set(BUNDLED) - {"bimodal", "iris", "moons"}  # so that the student's own come up often
UPLOADS = {
    "people.csv": "id,name,age,income,kids\n"
    + "".join(f"{i},p{i},{20 + i * 7 % 40},{i * i % 23}000,{i % 3}\n" for i in range(1, 25)),
    "doubtful.tsv": "a\tb\tc\n1,234\t5\t1\n2,345\t6\toops\n3,456\t9\t3\n4,567\t2\t8\n",
    "two.csv": "x,y\n0,0\n1,1\n",
    "empty.csv": "",
}


def opened(lesson):
    data = stepper.load("blobs", n=45)
    if lesson == "compare":
        scaled = stepper.load(data, standardise=True)
        runs = stepper.record("kmeans", data, init=data.X[:3]), stepper.record("dbscan", scaled)
        return Page(stepper.compare(*runs))
    return Page(lesson, data, **({"labels": np.arange(45) % 4} if lesson == "silhouette" else {}))


def pick(rng, items):
    return list(items)[rng.integers(len(items))]


def another_value(rng, field):
    if field["kind"] == "switch":
        return not field["value"]
    if field["kind"] == "menu":
        keys = [key for key, _ in field["options"]]
        return pick(rng, [key for key in keys if key not in LEFT_OUT])
    good = field.get("stops", ["1", "3", "4", "12"])
    return pick(rng, ["2.5", "-1", "", "x"] if rng.random() < 0.15 else good)


def seen(page):
    """The run, the controls and the picture. Settings that give no run have only their message."""
    if problem := page.player._session.outcome.problem or not page.form["can"]["export"]:
        return None, page.values["data"], str(problem)
    return page.trace, page.values, page.picture(-1)


def assert_seen_again(page, before):
    now = seen(page)
    assert now[1:] == before[1:]
    if before[0]:
        assert_same_run(now[0], before[0])


def set_a_control(page, rng):
    field, before = pick(rng, page.controls.values()), seen(page)
    name, value = field["name"], another_value(rng, field)
    page.set(**{name: value})
    if page.form["failed"]:
        assert_seen_again(page, before)
    elif before[0] and rng.random() < 0.6:
        page.set(**{name: field["value"]})
        assert_seen_again(page, before)
        page.set(**{name: value})


def drag(page, rng):
    step = pick(rng, [0, page.run["length"] - 1, int(rng.integers(page.run["length"]))])
    if handles := page.frame(step)["handles"]:
        handle = int(rng.integers(len(handles)))
        page.drag(handle, step, *rng.normal(handles[handle], 50, (2, 2)).tolist())


def draw(page, rng):
    if page.form["can"]["draw"]:
        page.take(pick(rng, ["add", "add", "erase", None]))


def stroke(page, rng):
    start = rng.uniform((70, 40), (540, 330))
    page.stroke(*rng.normal(start, 25, (rng.integers(1, 4), 2)).tolist())


def upload(page, rng):
    page.upload(*pick(rng, UPLOADS.items()))


def use_the_table(page, rng):
    page.say(type="open_table", value=True)
    if not (table := page.form["table"]):
        return
    choices = [
        ({"column": c["name"]}, c["role"], c["roles"]) for c in table["columns"] if c["roles"]
    ]
    offered = {
        menu["option"]: [key or None for key, _ in menu["options"]] for menu in table["menus"]
    }
    if table["is_file"] and table["values"]["header"] is not None:
        offered["header"] = [False, *(row["number"] for row in table["rows"])]
    choices += [({"option": name}, table["values"][name], offered[name]) for name in offered]
    (what, old, values), before = pick(rng, choices), seen(page)
    page.table(**what, value=(new := pick(rng, values)))
    if new not in ("name", "class"):  # which take that role from another column too
        page.table(**what, value=old)
        assert_seen_again(page, before)
        page.table(**what, value=new)


def hand_out(page, rng):
    page.say(type="keep")
    page.say(type="questions") if page.run["has_quiz"] else page.press("save")
    page.say(type="pick", step=0, place=rng.uniform(0, 540, 2).tolist())
    if page.form["can"]["export"]:
        page.export(pick(rng, [".md", ".png"]), steps=0)


ACTIONS = {
    set_a_control: 8,
    drag: 3,
    draw: 2,
    stroke: 3,
    upload: 1.5,
    use_the_table: 2,
    hand_out: 1,
    lambda page, rng: page.press("clear"): 0.5,
    lambda page, rng: page.press("undo"): 1.5,
    lambda page, rng: page.press("redo"): 1,
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("lesson", [*LESSONS, "compare"])
def test_nothing_raises_and_all_can_be_undone_and_remade(lesson, seed):
    """An unexpected error is logged, and that fails any test."""
    rng = np.random.default_rng([seed, *lesson.encode()])
    page, weights = opened(lesson), np.array(list(ACTIONS.values()))
    opening = seen(page)
    for action in rng.choice(list(ACTIONS), ACTIONS_IN_A_ROW, p=weights / weights.sum()):
        before, revision = seen(page), page.form["revision"]
        action(page, rng)
        if action in (drag, draw, stroke, upload) and page.form["revision"] != revision:
            after = seen(page)
            page.press("undo")
            assert_seen_again(page, before)
            page.press("redo")
            assert_seen_again(page, after)
        if rng.random() < 0.3:
            assert_same_run(remade(page.code()), page.trace)
    while page.form["can"]["undo"]:
        page.press("undo")
    assert_seen_again(page, opening)
