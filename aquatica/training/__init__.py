"""Teaching a net by self-play: the games, the learner, and a whole run of `train`."""
