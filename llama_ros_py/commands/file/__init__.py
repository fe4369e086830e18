"""Reads and checks a command file."""
