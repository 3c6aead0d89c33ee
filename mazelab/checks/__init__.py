"""Judge a student's work, and say what is wrong with it."""
