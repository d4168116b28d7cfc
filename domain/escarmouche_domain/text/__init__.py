"""All that players read, in English and French."""
