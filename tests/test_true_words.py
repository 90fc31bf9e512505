"""The narration's sentences hold at the edges: counts of 0 and 1, ties, and odd settings."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import stepper
from stepper.quiz import questions
from stepper.text import LANGUAGES, Words
from tests.helpers import AWKWARD, narration, narrator
from tests.test_quiz import scene_of
from tests.test_text import sentences

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
SIX, SEVEN = [0, 1, 2, 10, 11, 12], [0, 1, 2, 6, 10, 11, 12]
ISLANDS = [(0, 0), (0, 1), (1, 0), (9, 9), (9, 8), (8, 9), (0, 30)]

REJECTED = {
    "프런티어": "대기열",
    "(실제|알려진|번) 분류|분류(가 든|와 클러스터)": "실제 범주",
    "몫": "책임도",
    "무게(?! ?중심)": "가중치",
    "배수": "배율",
    "인자": "인수",
    "수위": "수면",
    "수업": "알고리즘",
    "(값|단계|수)[을를로].{0,8}내보[내냅냈]": "yield",
    "고리 ?(표시|친|를 친)": "동그라미",
    r"노트북 \d": "5번 노트북",
    "언덕": "봉우리, or 커널",
    "남은 점": "수준 이상인 점, or 미할당 점",
    "표본 수|표본을 얻|번 표본": "측정 지점",
    "^보기 전에": "결과를 확인하기 전에",
    r"\}개마다": "클러스터마다 하나씩",
    "자기 중심점에서 가장 먼": "현재 할당된 중심점에서 가장 먼",
    "둘의 로그비": "log(자기 τ / 다른 τ)",
}


@pytest.mark.parametrize("term", REJECTED, ids=range(len(REJECTED)))
def test_korean_has_one_term_for_each_thing(term):
    found = [key for key, text in sentences("ko").items() if re.search(term, text)]
    assert found == [], f"write {REJECTED[term]}"


def test_korean_calls_a_column_a_variable_except_in_a_table():
    column = re.compile(r"(?<![가-힣])열(별|[이을은의에]?\b)")
    about_tables = ("messages.", "player.")
    found = [key for key, text in sentences("ko").items() if column.search(text)]
    assert [key for key in found if not key.startswith(about_tables)] == []


def test_a_full_covariance_is_unconstrained_in_korean():
    assert Words("ko")("gmm.choices.covariance.full") == "제약 없음"


def test_nothing_is_called_darker_or_lighter_since_the_themes_swap_them():
    texts = {f"{lang} {key}": text for lang in LANGUAGES for key, text in sentences(lang).items()}
    for path in NOTEBOOKS.glob("**/[0-9]*.ipynb"):
        cells = json.loads(path.read_text("utf-8"))["cells"]
        texts[str(path.relative_to(NOTEBOOKS))] = "".join("".join(c["source"]) for c in cells)
    shade = re.compile(r"\b(dark|light|pal|bright)e(r|st)\b|(짙을|어두울|밝을|옅을)수록", re.I)
    assert [name for name, text in texts.items() if shade.search(text)] == []


@pytest.mark.parametrize(
    ("lesson", "keyword", "bad", "english", "korean"),
    [
        ("kde", "hmult", 0, "Bandwidth ×", "대역폭 ×"),
        ("kde", "hmult", 1e-200, "Bandwidth ×", "대역폭 ×"),
        ("kde", "kernel", "box", "Kernel", "커널"),
        ("kde", "adaptive", "no", "Adaptive", "적응형"),
        ("valley", "i", -1, "x₁", "x₁"),
        ("valley", "j", 99, "x₂", "x₂"),
        ("valley", "lam", 2, "λ", "λ"),
        ("valley", "grid_pairs", 2, "Samples", "측정 지점 수"),
        ("valley", "pools", "some", "Pools", "웅덩이"),
        ("level-sets", "graph", "tree", "Graph", "그래프"),
        ("level-sets", "n_grid", 1, "Levels", "수준 수"),
        ("level-sets", "n_stage", 0, "Stages", "할당 회차"),
        ("level-sets", "allocation", "any", "Allocation", "할당 규칙"),
    ],
)
def test_a_message_names_a_parameter_as_its_control_does(lesson, keyword, bad, english, korean):
    with pytest.raises(ValueError, match=re.escape(f"{english} ({keyword})")) as caught:
        stepper.record(lesson, ISLANDS, **{keyword: bad})
    error = pickle.loads(pickle.dumps(caught.value))
    assert f"{korean} ({keyword})" in error.message.say(Words("ko"))


def small_runs(X):
    for least in (1, 2):
        yield stepper.record("dbscan", X, min_samples=least)
    if not np.ptp(stepper.load(X).X, axis=0).any():
        return
    yield stepper.record("kde", X, adaptive=True)
    yield stepper.record("valley", X)
    for params in ({}, {"graph": "pairs", "hmult": 0.2}, {"graph": "pairs", "lam": 1}):
        yield stepper.record("level-sets", X, **params)
    for lesson in ("silhouette", "dbs"):
        yield stepper.record(lesson, X, labels=np.arange(len(X)) > 0)
        yield stepper.record(lesson, X, labels=np.arange(len(X)) % 2)


SLIPS = re.compile(
    r"(?<![\d.,/−e])(?<!and )(?<![a-z] point )(?<!Point )(?<![Cc]luster )1 (\w+ )?"
    r"(times|points|edges|pairs|pieces|clusters|pools|kernels|neighbours|are)\b"
    r"|(?<![\d.,])0 (below|edges|pieces|connected|lone|points)"
    r"|\ball 2\b|\b0 / 0\b|\d{14}|from (\S+) (h|up) .*to \4(?![\d.])"
)


@pytest.mark.parametrize("name", [*AWKWARD, "six", "seven", "islands"])
def test_no_sentence_stumbles_on_a_count_or_a_tie(name):
    for trace in small_runs({**AWKWARD, "six": SIX, "seven": SEVEN, "islands": ISLANDS}[name]):
        teller = narrator(trace)
        said = [teller.caption(frame.index).narration for frame in trace]
        said += [teller.why(frame, point) for frame in trace for point in (0, len(trace.data) - 1)]
        said += [question.explanation for question in questions(scene_of(trace))]
        assert [text for text in said if SLIPS.search(text)] == []


def told(trace, name):
    return narration(trace, trace.where(name)[-1])


def test_the_usual_bandwidth_is_no_multiple():
    assert "just what would suit" in narration(stepper.record("kde", SIX), 0)
    assert "1.001 times what" in narration(stepper.record("kde", SIX, hmult=1.001), 0)


@pytest.mark.parametrize("X", [SIX, SEVEN, np.arange(9) / 10, AWKWARD["duplicates"]])
def test_a_point_is_kept_exactly_when_the_f_and_c_that_are_told_say_so(X):
    trace = stepper.record("level-sets", X)
    teller = narrator(trace)
    for step in trace.where("level")[1:-1]:
        for point in range(len(X)):
            why = teller.why(trace[step], point)
            f, c = map(float, re.findall(r"[fc] = ([\d.]+)", why))
            assert (f >= c) == ("so it is kept" in why)


def test_the_pairs_graph_is_advised_only_where_it_would_be_another():
    plane = [(x, x % 3) for x in SIX]
    assert "pairs graph" in told(stepper.record("level-sets", plane, hmult=3), "cores")
    for X, graph in [(SIX, "auto"), (plane, "pairs")]:
        said = told(stepper.record("level-sets", X, graph=graph, hmult=3), "cores")
        assert ("single leaf" in said, "pairs graph" in said) == (True, False)


def test_an_only_mode_meets_no_other():
    trace = stepper.record("level-sets", SIX)
    assert narrator(trace).why(trace[-1], 0).startswith("There is only one mode")


def test_a_point_with_no_edge_is_linked_to_no_mode_at_the_last_level():
    trace = stepper.record("level-sets", ISLANDS, graph="pairs")
    assert 6 not in trace[-1]["edges"]
    assert told(trace, "link").endswith("so it gets no edge.")
    assert narrator(trace).why(trace[trace.where("level")[-1]], 6).endswith("count as one piece.")


def test_a_tie_between_clusters_is_told_as_one():
    assert "clusters 1 and 0 are equally" in told(stepper.record("level-sets", SEVEN), "allocate")


def test_a_stage_says_how_many_it_will_place():
    trace = stepper.record("level-sets", stepper.load("blobs", n=24, seed=3))
    for start, end in zip(trace.where("score")[:4], trace.where("stage"), strict=False):
        placed = (trace[start]["labels"] != trace[end]["labels"]).sum()
        assert f"here, {placed} point" in narration(trace, start)


def test_the_worked_example_is_not_a_point_with_no_working():
    trace = stepper.record("silhouette", [0, 1, 5], labels=[0, 0, 1])
    assert "s = (b − a) / max(a, b) = 0.75" in told(trace, "score")


def test_rounding_makes_no_score_negative():
    trace = stepper.record("silhouette", [0.1, 0.4, 0.7], labels=[0, 0, 1])
    assert -1e-12 < trace[-1]["silhouette"][1] < 0
    assert "All of them scored 0 or more" in told(trace, "overall")


@pytest.mark.parametrize("lesson", ["silhouette", "dbs"])
def test_nothing_is_said_to_be_divided_by_0(lesson):
    trace = stepper.record(lesson, [0, 0, 0, 0, 3], labels=[0, 0, 1, 1, -1])
    assert "nothing to divide by" in told(trace, "score")
