"""A step drawn the usual way: a scatter and a curve on a Matplotlib figure.

It shows much less than our scenes do, which favours the peer.
"""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

from stepper import Trace


def usual_plot(figure: Figure, trace: Trace, step: int) -> Callable[[int], None]:
    """Draw a step, and return a function that updates the same artists to another."""
    X = trace.data.X
    series = np.linspace(1, 0, len(trace)) ** 2
    main, side = figure.subplots(1, 2, width_ratios=(3, 2))
    points = main.scatter(
        X[:, 0], X[:, -1], c=np.zeros(len(X)), s=20, cmap="tab10", vmin=-1, vmax=9
    )
    [centroids] = main.plot([], [], "kX", markersize=12)
    [curve] = side.plot(series)

    def update(step: int) -> None:
        frame = trace[step]
        points.set_array(frame.get("labels", np.full(len(X), -1)))
        centroids.set_data(*frame.get("centroids", np.empty((0, 2))).T)
        curve.set_data(np.arange(step + 1), series[: step + 1])
        main.set_title(f"step {step}: {frame.name}")

    update(step)
    return update
