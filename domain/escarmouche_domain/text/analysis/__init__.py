"""The sentences of standings, hints and reviews, in English and French."""
