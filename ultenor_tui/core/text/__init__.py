"""Words in no language yet, and how each viewer gets them in their own."""
