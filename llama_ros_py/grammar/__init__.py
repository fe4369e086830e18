"""Holds a reply to a GBNF grammar or a JSON Schema, through llguidance."""
