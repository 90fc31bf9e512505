import threading
from types import SimpleNamespace

import stepper
from stepper.ui import widget


def test_a_message_on_another_thread_waits_for_the_main_one(monkeypatch):
    waiting, sent, shown = [], [], stepper.play("kmeans").widget
    loop = SimpleNamespace(add_callback=lambda *call: waiting.append(call))
    shell = SimpleNamespace(kernel=SimpleNamespace(io_loop=loop))
    monkeypatch.setattr(widget, "get_ipython", lambda: shell)
    shown._send = lambda message, buffers: sent.append(message["content"]["type"])
    data = {"method": "custom", "content": {"type": "font"}}
    thread = threading.Thread(
        target=shown.comm.handle_msg, args=[{"content": {"data": data}, "buffers": []}]
    )
    thread.start()
    thread.join()
    assert sent == []
    [(handle, message)] = waiting
    handle(message)
    assert sent == ["font"]
