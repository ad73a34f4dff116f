"""One module per subcommand, each with a typer `app`."""
