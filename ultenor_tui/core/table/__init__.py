"""The miniatures table: terrain, distance, paths and sight."""
