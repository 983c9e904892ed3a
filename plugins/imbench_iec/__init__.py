"""Chakraborty's imbalanced ensemble classifier: a tree that feeds a small neural network."""

import lazy_loader

# The public names are listed in __init__.pyi and imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
