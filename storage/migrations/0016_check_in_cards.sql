-- Set on a scheduled check-in: its models, its start and its days, as a JSON list.
ALTER TABLE cards ADD COLUMN check_in TEXT;
-- Set on a private card. A group's cards follow its setting.
ALTER TABLE cards ADD COLUMN language TEXT;
