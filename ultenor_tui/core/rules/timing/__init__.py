"""When things happen: turns, surprise, reminders and the calendar."""
