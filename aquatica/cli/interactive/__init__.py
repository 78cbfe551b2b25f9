"""The terminal's conversations: reading what a player types, and answering it."""
