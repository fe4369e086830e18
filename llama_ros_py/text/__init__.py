"""Text on its way to and from the model: control tokens typed by users, and stop words."""
