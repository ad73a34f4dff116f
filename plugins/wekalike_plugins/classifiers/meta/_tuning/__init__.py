"""What the schemes that choose something by cross-validation share."""
