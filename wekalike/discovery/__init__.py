"""Finding schemes by name: among the built-ins, in plugin folders and in packages."""
