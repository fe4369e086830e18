"""Chats as text: messages, templates, tool formats and the parsing of replies."""
