"""Playing an encounter: what each key and line does. The screen that shows it is in `screens`."""
