"""The Textual screens. Each lays out widgets, and passes keys and messages to its controller."""
