"""A step as it would be said aloud: one sentence to an action, with the saved lines as its working.

Sentences are made from one audience's lines and nothing else, so they can tell no secret.
"""
