"""Chainmail's wizard in a battle. It all needs the option `spell_effects`."""
