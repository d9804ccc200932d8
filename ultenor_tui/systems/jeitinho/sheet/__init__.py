"""What a sheet holds, and the figures that follow from it."""
