"""A small value net over binary features: its evaluation, and its training by Adam."""
