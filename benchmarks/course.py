"""Each notebook in JupyterLab: how long Run All takes, and its kernel's peak memory."""

import time

from playwright.sync_api import Page

from benchmarks.browser import lab_and_page
from benchmarks.report import peak_megabytes
from stepper.course import notebooks
from tests.browser.lab import command

MOST_SECONDS, MOST_MEGABYTES = 30, 400
PROCESS_ID = """async () => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const asked = { code: "", user_expressions: { id: "__import__('os').getpid()" } };
    return (await kernel.requestExecute(asked).done).content.user_expressions.id.data["text/plain"];
}"""


def use_every_player(page: Page) -> None:
    cells = page.evaluate(
        "jupyterapp.shell.currentWidget.content.widgets.map(c => c.model.toJSON())"
    )
    for index, cell in enumerate(cells):
        if "jupyter.widget-view" in str(cell.get("outputs")):
            page.evaluate("i => jupyterapp.shell.currentWidget.content.scrollToItem(i)", index)
            player = page.locator(
                f'[data-windowed-list-index="{index}"] .stepper-player[data-step]'
            )
            for key in ("Home", "ArrowRight", "End"):
                player.first.press(key)
                page.wait_for_timeout(250)


def run(seed: int) -> None:
    print("\n| Notebook, 2× screen | Run All, s | Peak, MB | Targets |\n|---|--:|--:|---|")
    with lab_and_page(density=2) as (lab, page):
        for name in (name for name in notebooks() if len(name.parts) == 1):
            lab.stop_kernels()
            lab.visit(page, name.name)
            start = time.perf_counter()
            command(page, "notebook:run-all-cells")
            seconds = time.perf_counter() - start
            use_every_player(page)
            peak = peak_megabytes(page.evaluate(PROCESS_ID))
            verdict = "met" if seconds < MOST_SECONDS and peak < MOST_MEGABYTES else "MISSED"
            print(f"| {name.stem} | {seconds:.1f} | {peak:.0f} | {verdict} |", flush=True)
