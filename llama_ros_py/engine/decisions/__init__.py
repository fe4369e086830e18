"""Choices, scores and yes-or-no questions, with a probability for each option."""
