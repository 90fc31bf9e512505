"""The kernel's side of the player: what the student has chosen, and all that follows from it."""
