"""Shapes, sight and paths, in centimetres. Every number of the rules arrives as a parameter."""
