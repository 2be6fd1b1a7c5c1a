-- From this day on, rank_history holds places among current models. Earlier ranks count all.
INSERT INTO state
SELECT 'history.places_since', day + 1 FROM rank_history ORDER BY day DESC LIMIT 1;
