"""Whole mazes: solving, generating, editing and reading them."""
