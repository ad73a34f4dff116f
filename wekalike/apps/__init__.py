"""What the subcommands do. This layer may import the public modules of the plugins."""
