"""The charts of degrees of success, and what their results do."""
