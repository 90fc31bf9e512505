"""Check a student's generator against ours."""

from stepper.exercises.checking import Verdict, check

__all__ = ["Verdict", "check"]
