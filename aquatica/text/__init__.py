"""Text as people type it, and as they read it in their own language."""
