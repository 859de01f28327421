"""Decision networks: the best policy, its working, and what it is worth to know more."""
