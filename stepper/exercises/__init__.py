"""Check a student's function against ours."""

from stepper.exercises.checking import Verdict, check

__all__ = ["Verdict", "check"]
