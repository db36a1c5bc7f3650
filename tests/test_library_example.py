import re
from pathlib import Path

from tests.support.tools import in_a_new_process


def test_the_manuals_example_of_the_rules_as_a_library_prints_what_it_says():
    page = (Path(__file__).parent.parent / "docs" / "development.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(example.splitlines()) <= 10
    assert in_a_new_process(example) == example.rpartition("# ")[2].strip()
