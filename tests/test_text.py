import re
import string
import tomllib
from pathlib import Path

import numpy as np
import pytest
from matplotlib.ft2font import FT2Font

import stepper
from stepper.draw.theme import FONTS
from stepper.text import LANGUAGES, apart, coordinate, number, percent
from stepper.text.numbers import percents
from tests.helpers import AWKWARD, later_runs, narration, narrator, rectangle_run

TEXT = Path(stepper.__file__).parent / "text"


def sentences(lang):
    def flat(prefix, table):
        for key, value in table.items():
            if isinstance(value, dict):
                yield from flat(f"{prefix}.{key}", value)
            else:
                yield f"{prefix}.{key}", value

    names = {
        f: f.relative_to(TEXT / lang).with_suffix("").parts[0]
        for f in TEXT.glob(f"{lang}/**/*.toml")
    }
    tables = [(names[f], tomllib.loads(f.read_text("utf-8"))) for f in sorted(names)]
    return dict(pair for name, table in tables for pair in flat(name, table))


def test_both_languages_have_the_same_sentences_with_the_same_values():
    fields = lambda text: {field for _, field, _, _ in string.Formatter().parse(text) if field}  # noqa: E731
    english, korean = sentences("en"), sentences("ko")
    assert list(english) == list(korean)
    assert [key for key in english if fields(english[key]) != fields(korean[key])] == []


def test_no_korean_particle_hangs_on_a_number():
    particle = re.compile(r"(?<!\{chance)\}(은|는|이|가|을|를|과|와|으로|로)(\s|[,.]|$)")
    assert [key for key, text in sentences("ko").items() if particle.search(text)] == []


@pytest.mark.parametrize("font", sorted(FONTS.glob("*.otf")), ids=lambda path: path.stem)
def test_the_bundled_font_has_every_character(font):
    used = {char for lang in LANGUAGES for text in sentences(lang).values() for char in text}
    has = FT2Font(str(font)).get_charmap()
    assert {char for char in used | set("−똠") if ord(char) not in has} == set()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-0.0, "0"),
        (2.5, "2.5"),
        (-1 / 3, "−0.333"),
        (1234.6, "1,235"),
        (3.2e-6, "3.2e−6"),
    ],
)
def test_numbers(value, text):
    assert number(value) == text


@pytest.mark.parametrize("seed", range(20))
def test_unequal_numbers_read_as_unequal_and_in_order(seed):
    rng = np.random.default_rng(seed)
    for _ in range(50):
        low = rng.uniform(1, 10) * 10.0 ** rng.integers(-12, 14)
        high = max(low * (1 + 10.0 ** -rng.integers(1, 18)), np.nextafter(low, np.inf))
        read = [float(t.replace(",", "").replace("−", "-")) for t in apart(low, high)]
        assert read[0] < read[1]


def test_chances_and_places():
    assert [percent(p) for p in (0, 1e-9, 0.0171, 0.9999, 1)] == [
        "0%",
        "<0.01%",
        "1.7%",
        "99.99%",
        "100%",
    ]
    assert (coordinate(1e9 + 0.256, 4), coordinate(-3e-6, 1e-5)) == ("1000000000.26", "−3e−6")


def test_narration_gives_the_runs_numbers():
    trace = rectangle_run([(0, 0), (4, 0)])
    assert "clusters of 2 and 2 points" in narration(trace, 2)
    assert "The longest move is 0.5, by centroid 0. J goes from 2 to 1." in narration(trace, 3)
    assert "J는 2에서 1까지 줄어듭니다" in narration(trace, 3, "ko")
    assert narrator(trace).why(trace[2], 1) == (
        "Point 1, at (0, 1), is 1 from centroid 0 and 4.12 from centroid 1. "
        "It is in cluster 0, whose centroid is nearest."
    )


@pytest.mark.parametrize("lesson", ["kmeans", "dbscan"])
def test_data_in_millionths_is_not_narrated_as_zero(lesson):
    trace = stepper.record(lesson, stepper.load("blobs", n=40).X * 1e-6)
    story = " ".join(narration(trace, step) for step in range(len(trace)))
    assert "e−" in story
    assert not re.search(r"(= |by |at |to )0(\.0+)?[ ,.](?!\d)", story.replace("drains to 0", ""))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", AWKWARD)
def test_every_step_and_point_can_be_told(name, lang):
    runs = [("dbscan", {}), ("dbscan", {"min_samples": 50}), ("kmeans", {"k": 1})]
    runs += [("kmeans", {"init": init}) for init in ("k-means++", "previous", "points", "anywhere")]
    traces = [stepper.record(lesson, AWKWARD[name], **params) for lesson, params in runs]
    for trace in [*traces, *later_runs(AWKWARD[name])]:
        teller = narrator(trace, lang)
        for frame in trace:
            caption = teller.caption(frame.index)
            said = [caption.narration, *(teller.why(frame, i) for i in range(len(trace.data))[:6])]
            assert caption.lit is not None, frame
            assert not re.search(r"\b(nan|inf|None)\b|[{}]", " ".join(said))
            assert all(bool(re.search("[가-힣]", text)) == (lang == "ko") for text in said)


def test_an_error_is_also_in_korean():
    with pytest.raises(ValueError, match="must be a whole number") as caught:
        stepper.record("kmeans", k=0)
    assert caught.value.__notes__ == ["K 값은 1 이상의 정수여야 합니다. 입력한 값: 0"]


def total(said):
    """The sum of the percentages in a text. One shown as a bound counts as 0 or 100."""
    said = said.replace("<0.01%", "0%").replace(">99.99%", "100%")
    return round(sum(map(float, re.findall(r"([\d.]+)%", said))), 6)


@pytest.mark.parametrize("seed", range(5))
def test_shares_of_a_whole_add_up_and_stay_true(seed):
    rng = np.random.default_rng(seed)
    for _ in range(200):
        shares = rng.dirichlet(np.full(rng.integers(1, 12), rng.choice([0.3, 1, 9])))
        shown = percents(shares)
        assert total(" ".join(shown)) == pytest.approx(100, abs=0.01 * shown.count("<0.01%"))
        np.testing.assert_allclose([total(text) for text in shown], 100 * shares, atol=0.05)
        assert total(f"{percent(shares[0])} {percent(1 - shares[0])}") == 100


def test_equal_shares_read_the_same_and_none_is_all_while_another_is_some():
    assert percents([1 / 3] * 3) == ["33.33%"] * 3
    assert percents([1, 1e-40, 0]) == [">99.99%", "<0.01%", "0%"]


def test_the_chances_of_six_points_add_up():
    trace = stepper.record("kmeans", [0, 1, 10, 11, 20, 21], k=3, seed=2)
    for step in trace.where("weigh"):
        said = " ".join(narrator(trace).why(trace[step], point) for point in range(6))
        assert total(said) == 100
    assert re.findall(r"[\d.]+%", said) == ["0%", "0.5%", "49.5%", "49.5%", "0.5%", "0%"]
    assert "at 49.5%" in narration(trace, step)


@pytest.mark.parametrize("k", [2, 3, 5])
def test_a_mixtures_weights_and_shares_add_up(k):
    trace = stepper.record("gmm", stepper.load("uniform", n=60), k=k, seed=0)
    for step in trace.where("expect", "maximise")[:20]:
        assert total(narration(trace, step)) == 100


def test_an_even_chance_is_not_one_times_itself():
    runs = [stepper.record("kmeans", "uniform", k=2, seed=seed) for seed in range(60)]
    said = " ".join(narration(run, run.where("land")[0]) for run in runs)
    assert "about what a uniform draw" in said
    assert " 1 times" not in said
