"""The way in by browser. A browser holds no rules: it is sent all that it shows and all that it offers."""
