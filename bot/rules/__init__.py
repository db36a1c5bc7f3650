"""The rules: stats and dice in, an outcome out."""
