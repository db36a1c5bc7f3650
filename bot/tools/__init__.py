"""The subcommands of `chainmail`. A module with `add_to(commands)` is found by itself."""
