"""Late positions whose best moves are proved, and how a bot does on them: docs/endgames.md."""
