"""Rosters of creatures as spreadsheets: CSV, TSV and xlsx in, and CSV out."""
