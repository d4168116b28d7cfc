"""Shots, blows and wounds, whoever deals them."""
