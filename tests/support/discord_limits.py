"""What Discord would reject."""


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def controls_of(components):
    return [control for row in components for control in row["components"]]


def check_message(content, embeds, components):
    assert units(content) <= 2000
    assert len(embeds) <= 10
    assert all(0 < units(embed.get("description")) <= 4096 for embed in embeds)
    assert sum(units(embed.get("description")) for embed in embeds) <= 6000
    assert len(components) <= 5
    assert all(1 <= len(row["components"]) <= 5 for row in components)
    controls = controls_of(components)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        assert units(control["custom_id"]) <= 100
        assert units(control.get("label")) <= 80
        options = control.get("options", [])
        assert len({option["value"] for option in options}) == len(options) <= 25
        assert all(
            units(text) <= 100 for option in options for text in map(option.get, ("label", "value", "description"))
        )


def check_choices(choices):
    assert len(choices) <= 25
    assert all(1 <= units(str(choice[key])) <= 100 for choice in choices for key in ("name", "value"))


def check_command(command):
    """Returns how many of its 8,000 characters it uses."""
    assert 1 <= len(command["name"]) <= 32
    assert 1 < len(command["description"]) <= 100, command["name"]
    assert not command["description"].endswith("…"), f"{command['name']} has no description, or one that was cut"
    options, choices = command.get("options", []), command.get("choices", [])
    assert len(options) <= 25
    check_choices(choices)
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    own = (
        len(command["name"]) + len(command["description"]) + sum(len(c["name"]) + len(str(c["value"])) for c in choices)
    )
    return own + sum(map(check_command, options))
