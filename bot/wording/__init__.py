"""Numbers, money, dates and lists as people read them, and the templates of messages."""
