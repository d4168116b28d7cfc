"""Direct orders. Fire! and No quarter! are in `combat`, since reactions use them too."""
