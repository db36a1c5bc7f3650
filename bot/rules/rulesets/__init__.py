"""One module for each ruleset. A module that defines `RULESET` is found by itself."""
