"""One module for each kind of scheme, named after the kind's base class."""
