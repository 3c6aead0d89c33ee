"""Judge a student's work, and say what is wrong with it."""

from .showing import begin_showing

begin_showing()
