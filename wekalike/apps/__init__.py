"""What the subcommands do. This room stands above the plugins, and may import them."""
