"""A bestiary as a file, in the TOML of data/bestiary."""
