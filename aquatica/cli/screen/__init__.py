"""What the commands show in a terminal, laid out with Rich."""
