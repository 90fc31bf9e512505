import io
import itertools
import subprocess
import sys

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.text import Text
from scipy.ndimage import gaussian_filter
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA

import stepper
from stepper.draw.dbscan_roles import ROLES
from stepper.draw.geometry import voronoi_cell
from stepper.draw.theme import LIGHT
from stepper.export.saving import slide_animator
from stepper.lessons import LESSONS
from stepper.text import LANGUAGES
from tests.helpers import AWKWARD, animator, later_runs, narration

RUNS = {
    "k-means++": lambda: stepper.record("kmeans", "blobs"),
    "previous": lambda: stepper.record("kmeans", "iris", init="previous"),
    "empty cluster": lambda: stepper.record("kmeans", [0, 1, 10, 11], init=[0, 10, 100]),
    "many empty": lambda: stepper.record("kmeans", "wine", k=12, init="anywhere", seed=1),
    "dbscan": lambda: stepper.record("dbscan", "unequal"),
    "mean-shift": lambda: stepper.record("mean-shift", "unequal", kernel="gaussian"),
    "hierarchical": lambda: stepper.record("hierarchical", "moons", linkage="average"),
    "gmm": lambda: stepper.record("gmm", "stretched"),
    "kde": lambda: stepper.record("kde", "iris", adaptive=True),
    "valley": lambda: stepper.record("valley", "smiley", hmult=0.4, i=0, j=290),
    "chain": lambda: stepper.record("level-sets", "bimodal"),
    "delaunay": lambda: stepper.record("level-sets", "blobs"),
    "pairs": lambda: stepper.record("level-sets", "wine"),
    "silhouette": lambda: stepper.record("silhouette", "unequal", labels="dbscan"),
    "dbs": lambda: stepper.record("dbs", "iris"),
}


def one_of_each(trace):
    return [
        int(trace.where(name)[len(trace.where(name)) // 2]) for name in dict.fromkeys(trace.names)
    ]


def rendered(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())


def words_on(figure):
    return [text.get_text() for text in figure.findobj(Text)]


def dots(figure, **look):
    lines = [
        line
        for line in figure.axes[0].lines
        if all(mpl.artist.getp(line, k) == v for k, v in look.items())
    ]
    return np.vstack([line.get_xydata() for line in lines])


@pytest.mark.parametrize("run", RUNS)
def test_seeking_and_playing_give_the_same_pixels(run):
    trace = RUNS[run]()
    steps, playing = one_of_each(trace), animator(trace)
    for step in steps:
        playing.pixels(step, 0.4, focus=1)
        playing.pixels(step)
    for step in reversed(steps):
        np.testing.assert_array_equal(playing.pixels(step), animator(trace).pixels(step))


@pytest.mark.parametrize("run", ["k-means++", "dbscan"])
def test_a_figure_is_the_same_picture(run):
    trace = RUNS[run]()
    for step in one_of_each(trace):
        figure = stepper.figure(trace, step, size=(960, 540))
        differences = rendered(figure).astype(float) - animator(trace).pixels(step)
        # Frames paste their words at whole pixels; the blur forgives a shift of less than one.
        assert (np.abs(gaussian_filter(differences, (2, 2, 0))).max(axis=2) > 40).mean() < 0.001


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("run", RUNS)
def test_no_text_is_cut_off_or_overlaps(run, lang):
    trace = RUNS[run]()
    for step in one_of_each(trace):
        figure = stepper.figure(trace, step, lang=lang)
        rendered(figure)
        texts = [t for t in figure.artists if isinstance(t, Text) and t.get_text()]
        boxes = {text: text.get_window_extent().padded(-1) for text in texts}
        assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes.values())
        assert [
            (a, b) for a, b in itertools.combinations(texts, 2) if boxes[a].overlaps(boxes[b])
        ] == []
        assert narration(trace, step, lang) in " ".join(words_on(figure)).replace("\u00a0", " ")


@pytest.mark.parametrize("lesson", ["kmeans", "dbscan"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_is_drawn_in_view(name, lesson):
    trace = stepper.record(lesson, AWKWARD[name])
    drawer = animator(trace, "ko")
    pictures = {
        drawer.pixels(s, t, focus=0).tobytes() for s in one_of_each(trace) for t in (0.5, 1)
    }
    assert len(pictures) >= len(one_of_each(trace))
    low, high = drawer.scene.plot.limits
    assert ((low < drawer.scene.xy) & (drawer.scene.xy < high)).all()


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_is_drawn_in_every_later_scene(name):
    for trace in later_runs(AWKWARD[name]):
        drawer = animator(trace)
        for step in one_of_each(trace):
            assert drawer.pixels(step, 0.5, focus=0).std() > 0
        low, high = drawer.scene.plot.limits
        assert ((low < drawer.scene.xy) & (drawer.scene.xy < high)).all()


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_has_every_view(lesson):
    trace = stepper.record(lesson, stepper.load("wine", ["alcohol", "hue", "flavanoids"]))
    for view, said in [
        (("flavanoids", 1), "a projection: 2 of the 3 columns in use"),
        ("pca", "a projection of the 3 columns in use"),
        ("matrix", "each plot is a projection"),
    ]:
        drawer = slide_animator(trace, "en", (960, 540), view)
        pictures = {drawer.pixels(step, focus=3).tobytes() for step in one_of_each(trace)}
        assert len(pictures) == len(one_of_each(trace))
        assert said in " ".join(words_on(stepper.figure(trace, view=view)))


def test_principal_components_equal_scikit_learns():
    trace = stepper.record("kmeans", "iris")
    drawn = slide_animator(trace, "en", (960, 540), "pca").scene.xy
    np.testing.assert_allclose(drawn, PCA(2).fit_transform(trace.data.X), atol=1e-9)


def test_a_figure_holds_together_at_any_dpi():
    figure, places = stepper.figure(RUNS["k-means++"](), 8), []
    for dpi in (72, 300):
        figure.set_dpi(dpi)
        texts = [text for text in figure.findobj(Text) if text.get_zorder() > 3]
        places.append([text.get_transform().transform(text.get_position()) / dpi for text in texts])
    assert len(places[0]) > 20
    np.testing.assert_allclose(*places)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_run_cut_short_still_plays(lesson):
    with pytest.warns(RuntimeWarning, match="cap of 2 steps"):
        trace = stepper.record(lesson, max_steps=2)
    assert "cap of 2 steps" in " ".join(words_on(stepper.figure(trace)))


def test_axes_are_equal_and_never_rescale():
    trace = RUNS["k-means++"]()
    plots = [stepper.figure(trace, step).axes[0] for step in (0, 10, -1)]
    assert len({plot.axis() for plot in plots}) == 1
    across, up = np.diff(plots[0].transData.transform([(0, 0), (1, 1)]), axis=0)[0]
    assert across == pytest.approx(up)


def test_a_projection_names_its_columns_and_says_what_it_is():
    words = words_on(stepper.figure(stepper.record("kmeans", "wine")))
    assert {"magnesium", "proline"} <= set(words)
    assert "a projection: 2 of the 13 columns in use · axes differ in scale" in words


def test_each_cluster_has_its_colour_and_shape_and_changed_points_are_ringed():
    trace = RUNS["k-means++"]()
    step, X = trace.where("assign")[1], trace.data.X
    figure, labels = stepper.figure(trace, step), trace[step]["labels"]
    for cluster in range(3):
        drawn = dots(figure, markerfacecolor=LIGHT.colour(cluster), marker=LIGHT.shape(cluster)[0])
        np.testing.assert_array_equal(drawn, X[labels == cluster])
    changed = X[labels != trace[step - 1]["labels"]]
    np.testing.assert_array_equal(dots(figure, markeredgecolor=LIGHT.accent), changed)


def test_marker_area_is_in_proportion_to_probability():
    trace = RUNS["k-means++"]()
    step = trace.where("weigh")[-1]
    [bubbles] = stepper.figure(trace, step).findobj(PathCollection)
    areas = bubbles.get_sizes()
    np.testing.assert_allclose(areas / areas.sum(), trace[step]["probabilities"])


@pytest.mark.parametrize("seed", range(10))
def test_voronoi_cells_hold_exactly_the_nearest_places(seed):
    rng = np.random.default_rng(seed)
    sites, places = rng.uniform(-0.5, 1.5, (2 + 3 * seed, 2)), rng.random((300, 2))
    sites[-1] = sites[0]
    nearest, square = (
        cdist(places, sites).argmin(axis=1),
        np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)]),
    )
    for index in range(len(sites)):
        inside = Path(voronoi_cell(sites, index, square)).contains_points(places)
        np.testing.assert_array_equal(inside, nearest == index)


def test_the_roles_of_dbscan_differ_without_colour():
    scene = animator(RUNS["dbscan"]()).scene
    forms = {
        tuple(
            (dot.marker, round(dot.size), dot.fill in ("none", LIGHT.paper))
            for dot in scene._look(role, 0, 7)
        )
        for role in range(len(ROLES))
    }
    assert len(forms) == len(ROLES)


def test_column_names_stay_text(tmp_path):
    path = tmp_path / "odd.csv"
    path.write_text("$x_$ {0},똠 <b>\n-1.5,-2\n3,4\n", "utf-8")
    figure = stepper.figure(stepper.record("kmeans", path), lang="ko")
    rendered(figure)
    assert {"$x_$ {0}", "똠 <b>", "−2"} <= set(words_on(figure))


def test_the_users_style_neither_shows_nor_changes():
    trace = RUNS["dbscan"]()
    plain = animator(trace).pixels(100).copy()
    theirs = {
        "axes.grid": True,
        "font.family": "serif",
        "text.usetex": True,
        "xtick.direction": "in",
    }
    with mpl.rc_context(theirs):
        before = mpl.rcParams.copy()
        np.testing.assert_array_equal(animator(trace).pixels(100), plain)
        assert dict.__eq__(mpl.rcParams, before)


def test_pyplot_is_never_loaded():
    code = (
        "import sys, stepper; trace = stepper.record('kmeans');"
        "assert stepper.figure(trace)._repr_png_(); stepper.play(trace)._repr_mimebundle_();"
        "print('matplotlib.pyplot' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_tick_labels_stay_with_their_axes_when_a_figure_is_cropped():
    """Notebooks crop every figure once pyplot has been used."""
    figure = stepper.figure(stepper.record("kmeans", [0, 1, 9, 10], k=2), picture_only=True)
    [ten] = [text for text in figure.artists if isinstance(text, Text) and text.get_text() == "10"]
    gaps = []

    def measure(event):
        box = ten.get_window_extent(event.renderer)
        gaps.append((box.x0 + box.x1) / 2 - figure.axes[0].transData.transform((10, 0))[0])

    figure.canvas.mpl_connect("draw_event", measure)
    figure.savefig(io.BytesIO(), format="png", bbox_inches="tight", pad_inches=1, dpi=50)
    assert np.abs(gaps).max() < 2
