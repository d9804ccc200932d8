"""Importers and exporters, a module for each format."""
