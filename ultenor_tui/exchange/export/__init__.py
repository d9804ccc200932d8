"""What a fight is written out as: a report, a replay page, and the JSON of `show`."""
