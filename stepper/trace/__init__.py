"""Run a generator, store its history, and find its source lines."""

from stepper.trace.recorder import record_steps
from stepper.trace.trace import Frame, Trace, finished

__all__ = ["Frame", "Trace", "finished", "record_steps"]
