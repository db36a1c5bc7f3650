"""The private panels behind Act and Join."""
