"""The `aquatica-ai` command: one subcommand a file, with no rules and no statistics."""
