-- From this day on, rank_history holds places among current models. Earlier ranks count all.
CREATE TABLE places_since (day INTEGER NOT NULL);
INSERT INTO places_since SELECT day + 1 FROM rank_history ORDER BY day DESC LIMIT 1;
