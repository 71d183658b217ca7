"""A picture of which card may follow which."""
