"""What the keys do for a moment: a prompt, a menu, a panel."""
