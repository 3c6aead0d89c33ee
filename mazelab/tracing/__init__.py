"""Run a function, note each step, and make a Trace of it."""
