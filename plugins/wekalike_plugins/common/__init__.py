"""Code that more than one family of schemes uses. Nothing here is a scheme."""
