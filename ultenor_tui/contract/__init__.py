"""What every game must do, as tests that a plug-in's own suite can run. See `suite.GameContract`."""
