"""Start JupyterLab on a folder. Its token and its address stay as Jupyter sets them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. TCP would hold a frame 40 ms behind the status before it."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def launch(folder: Path, notebook: str, options: Sequence[str]) -> None:
    os.chdir(folder)
    ours = [
        f"--ServerApp.root_dir={folder}",
        f"--ServerApp.kernel_websocket_connection_class={__name__}.PromptConnection",
        # They are also installed where any JupyterLab finds them, but a checkout's may be newer.
        f"--LabApp.extra_labextensions_path={Path(__file__).parent / 'assets' / 'labextensions'}",
        f"--LabApp.default_url=/lab/tree/{notebook}",
    ]
    LabApp.launch_instance([*ours, *options])  # type: ignore[no-untyped-call]
