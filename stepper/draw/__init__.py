"""Pictures. Each is a function of a trace, a step and a fraction of the transition into it."""
