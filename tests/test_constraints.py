"""The pinned versions install on every Python that the README allows."""

from importlib import metadata

import pytest
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.helpers import ROOT


@pytest.mark.parametrize("python", ["3.11.0", "3.12.0", "3.13.0", "3.14.0", "3.15.0"])
def test_every_installed_pin_allows(python):
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pinned = {"pegboard", *(canonicalize_name(line.partition("==")[0]) for line in lines)}
    refusing = [
        f"{each.name} {each.version}"
        for each in metadata.distributions()
        if canonicalize_name(each.name) in pinned
        and python not in SpecifierSet(each.metadata.get("Requires-Python", ""))
    ]
    assert refusing == []
