"""The replay page: one HTML file that steps through a fight, and asks the network for nothing."""
