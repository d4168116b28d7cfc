"""A released import path. The types are in `geometry.tracing.courses`."""

from escarmouche_domain.geometry.tracing.courses import Course, Hazard, Leap, Station

__all__ = ["Course", "Hazard", "Leap", "Station"]
