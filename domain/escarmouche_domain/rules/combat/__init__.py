"""Shots and blows, whoever deals them."""
