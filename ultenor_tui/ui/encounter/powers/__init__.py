"""Powers and items by key: their list, aiming one, and keeping an improvised spell."""
