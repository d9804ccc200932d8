"""The centimetre grid as one viewer sees it: where they look, and the lines that draw it."""
