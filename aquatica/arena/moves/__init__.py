"""Suites of turns that were rolled out or proven, and how bots do on them: docs/moves.md."""
