"""Tokens, and what each lets its holder do."""
