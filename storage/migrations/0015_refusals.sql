-- The first fetch that gave a refused copy of about `refused_size` rows.
ALTER TABLE source_boards ADD COLUMN refused_since TEXT;
