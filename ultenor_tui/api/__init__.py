"""All that a game may import, a module for each subject. It holds no logic, and its names do not move."""
