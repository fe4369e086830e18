"""Finds the arguments of one command in a clause."""
