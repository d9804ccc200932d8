"""Values that people type or declare: their kinds, fields and options, and house values."""
