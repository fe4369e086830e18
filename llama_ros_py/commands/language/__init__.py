"""What is known of sentences before any command is: words, clauses, numbers and units."""
