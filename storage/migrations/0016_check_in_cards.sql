-- Set on a scheduled check-in: its models, its start and its days, as a JSON list.
ALTER TABLE cards ADD COLUMN check_in TEXT;
