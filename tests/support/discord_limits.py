"""What Discord would reject. It counts lengths in code points, as Python does."""

ROW, BUTTON, MENU, TEXT_INPUT, TEXT, LABEL = 1, 2, 3, 4, 10, 18
COMPONENTS_V2 = 1 << 15


def every_component(components):
    for component in components:
        yield component
        inner = [component[key] for key in ("accessory", "component") if key in component]
        yield from every_component([*component.get("components", []), *inner])


def controls_of(components):
    return [each for each in every_component(components) if each["type"] in (BUTTON, MENU)]


def texts_of(components):
    return [each["content"] for each in every_component(components) if each["type"] == TEXT]


def check_message(body):
    """The bot sends only Components V2, which may have neither content nor embeds."""
    assert not body.get("content")
    assert not body.get("embeds")
    components = list(every_component(body["components"]))
    assert 1 <= len(components) <= 40
    texts = texts_of(body["components"])
    assert all(texts)
    assert sum(map(len, texts)) <= 4000
    check_controls(body["components"])


def check_controls(components):
    for row in (each["components"] for each in every_component(components) if each["type"] == ROW):
        assert 1 <= len(row) <= (5 if all(control["type"] == BUTTON for control in row) else 1)
    controls = controls_of(components)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        assert len(control["custom_id"]) <= 100
        if control["type"] == BUTTON:
            assert 1 <= len(control["label"]) <= 80
            continue
        options = control["options"]
        assert 1 <= len({option["value"] for option in options}) == len(options) <= 25
        assert all(1 <= len(option[key]) <= 100 for option in options for key in ("label", "value"))
        assert all(len(option.get("description") or "") <= 100 for option in options)


def check_form(form):
    assert 1 <= len(form["title"]) <= 45
    assert len(form["custom_id"]) <= 100
    assert 1 <= len(form["components"]) <= 5
    assert all(field["type"] == LABEL and len(field["label"]) <= 45 for field in form["components"])
    assert all(len(field["component"].get("placeholder") or "") <= 100 for field in form["components"])
    check_controls(form["components"])


def check_choices(choices):
    assert len(choices) <= 25
    assert all(1 <= len(str(choice[key])) <= 100 for choice in choices for key in ("name", "value"))


def check_command(command):
    """Returns how many of its 8,000 characters it uses."""
    assert 1 <= len(command["name"]) <= 32
    if "description" not in command:  # it is in a message's menu
        return len(command["name"])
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
