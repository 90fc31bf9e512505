"""H.264 in the form that slide programs and browsers play."""

import math
from fractions import Fraction
from typing import BinaryIO

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from stepper.export.film import Film

TICKS = 1000  # a second
LONGEST_FRAME = 0.25  # seconds; a held picture is repeated, since some players seek badly otherwise
BT709 = 1


def write(film: Film, file: BinaryIO) -> None:
    width, height = film.layout.pixels
    padding = [(0, height % 2), (0, width % 2), (0, 0)]  # yuv420p needs even sides
    # The index goes first, so that a page can play the start while the rest loads. To move it
    # there, FFmpeg must open the file itself.
    with av.open(file.name, "w", format="mp4", options={"movflags": "+faststart"}) as container:
        options = {"preset": "veryfast", "crf": "22", "bf": "0", "g": "120"}
        stream = container.add_stream("libx264", rate=25, options=options)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width + width % 2, height + height % 2, "yuv420p"
        codec.time_base, codec.thread_type = Fraction(1, TICKS), "FRAME"
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        converter, now = VideoReformatter(), 0
        for pixels, seconds in film.frames():
            even = np.pad(pixels, padding, "edge") if width % 2 or height % 2 else pixels
            rgba = av.VideoFrame.from_numpy_buffer(even, "rgba")
            frame = converter.reformat(rgba, format="yuv420p", dst_colorspace=BT709)
            repeats = math.ceil(seconds / LONGEST_FRAME)
            for _ in range(repeats):
                frame.pts, frame.time_base = now, codec.time_base
                container.mux(stream.encode(frame))
                now += max(round(TICKS * seconds / repeats), 1)
        container.mux(stream.encode())
