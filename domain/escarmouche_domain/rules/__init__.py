"""One file per rule of the manual."""
