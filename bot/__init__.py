"""A Discord bot that referees Chainmail combat."""
