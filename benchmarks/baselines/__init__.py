"""The search of `ismcts:rollout=random`, written twice more: in C++, and in plain Python."""
