"""Words as one viewer reads them: translated, inked and wrapped."""
