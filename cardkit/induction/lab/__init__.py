"""The rule lab, with no screen: what has been played, guessed and learned."""
