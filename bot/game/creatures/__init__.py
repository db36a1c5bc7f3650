"""Great creatures: their decks, their weaknesses, and who stands where round them."""
