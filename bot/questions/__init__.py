"""From a question in plain words to the query that answers it."""
