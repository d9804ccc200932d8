"""Contos de Ultenor: its chapter on actions, reactions, fatigue and courage. Unofficial."""
