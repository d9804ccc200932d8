"""Games that are TOML files, and the one interpreter that plays them. See docs/packs.md."""
