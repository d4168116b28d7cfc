"""Bands as players keep them: JSON, CSV and spreadsheets."""

from escarmouche_service.bands.band_reader import MAX_BAND_BYTES, read_band
from escarmouche_service.bands.sheets import BandError
from escarmouche_service.bands.template import band_template

__all__ = ["MAX_BAND_BYTES", "BandError", "band_template", "read_band"]
