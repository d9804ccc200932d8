"""Pointing at the table: moving, placing, measuring, aiming and drawing."""
