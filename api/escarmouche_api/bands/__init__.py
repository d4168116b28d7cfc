"""Bands as players keep them: JSON, CSV and spreadsheets."""

from escarmouche_api.bands.reading import MAX_BAND_BYTES, read_band
from escarmouche_api.bands.sheets import BandError
from escarmouche_api.bands.template import band_template

__all__ = ["MAX_BAND_BYTES", "BandError", "band_template", "read_band"]
