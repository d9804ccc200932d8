"""The first screen: saves, demos and examples."""
