"""What a browser shows: a live table, or an exported replay."""
