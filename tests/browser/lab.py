"""A real JupyterLab on this machine, and a Chromium page to drive it. The benchmarks use it too."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.request import Request, urlopen

import nbformat

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_notebook_numbers = count()


def find_chromium():
    names = [os.environ.get("STEPPER_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


class Lab:
    def __init__(self, folder, info, is_lab):
        self.folder, self.info, self.is_lab = folder, info, is_lab
        self.url, self.token = info["url"], info["token"]

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        with urlopen(Request(f"{self.url}api/{path}", headers=headers, method=method)) as reply:
            return json.loads(reply.read() or "null")

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")

    def open(self, page, *cells, run=True):
        """Open a new notebook of these cells, and run it."""
        name = f"scratch-{next(_notebook_numbers)}"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        self.visit(page, f"{name}.ipynb")
        if run:
            command(page, "notebook:run-all-cells")

    def visit(self, page, path):
        where = f"lab/workspaces/w{next(_notebook_numbers)}/tree" if self.is_lab else "notebooks"
        page.goto(f"{self.url}{where}/{path}?token={self.token}")
        page.wait_for_function(
            """() => {
                const notebook = window.jupyterapp?.shell.currentWidget;
                const kernel = notebook?.sessionContext?.session?.kernel;
                return kernel?.status === "idle" && kernel.connectionStatus === "connected";
            }""",
            timeout=60_000,
        )
        page.locator("#jupyterlab-splash").wait_for(state="detached")


def delay_messages(page, milliseconds):
    """Hold every message to and from the kernel for this long. Call it before opening a page."""
    page.add_init_script(
        f"""{{
            const {{ send }} = WebSocket.prototype;
            WebSocket.prototype.send = function (data) {{
                setTimeout(() => this.readyState === 1 && send.call(this, data), {milliseconds});
            }};
            const {{ set }} = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
            Object.defineProperty(WebSocket.prototype, "onmessage", {{
                set(handler) {{
                    const deliver = (event) => this.readyState === 1 && handler?.(event);
                    set.call(this, (event) => setTimeout(deliver, {milliseconds}, event));
                }},
            }});
        }}"""
    )


def command(page, name, **arguments):
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


@contextmanager
def running_lab(home: Path, is_lab=True, python=sys.executable):
    """Start `stepper lab` as a student would, or else Notebook 7, with settings of its own."""
    places = {"CONFIG": "config", "RUNTIME": "runtime", "DATA": "data"}
    env = os.environ | {f"JUPYTER_{key}_DIR": str(home / name) for key, name in places.items()}
    env["IPYTHONDIR"] = str(home / "ipython")
    arguments = [
        *(python, "-m", "stepper", "lab", "--folder", str(home / "course")),
        *("--no-browser", "--allow-root", "--expose-app-in-browser"),
        # JupyterLab would otherwise look on the internet for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if not is_lab:
        (home / "course").mkdir()
        arguments = [python, "-m", "notebook", str(home / "course"), "--no-browser", "--allow-root"]
        arguments.append("--JupyterNotebookApp.expose_app_in_browser=True")
    settings = home / "config/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with (home / "lab.log").open("wb") as log:
        server = subprocess.Popen(arguments, env=env, cwd=home, stdout=log, stderr=log)
    try:
        yield _connect(home, server, is_lab)
    finally:
        server.terminate()
        server.wait(30)


def _connect(home, server, is_lab):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline and server.poll() is None:
        try:
            info = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
            lab = Lab(home / "course", info, is_lab)
            lab.api("status")
        except (StopIteration, OSError, ValueError):
            time.sleep(0.2)
        else:
            return lab
    raise RuntimeError((home / "lab.log").read_text(errors="replace"))
