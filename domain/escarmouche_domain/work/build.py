"""Which build of the rules this is."""

from importlib.util import find_spec

COMPILED = find_spec("escarmouche_domain.geometry_library__mypyc") is not None
