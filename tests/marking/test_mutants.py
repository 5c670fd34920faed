import pytest

from tests.helpers import ROOT, command


@pytest.mark.slow
def test_only_harmless_mutants_keep_full_marks():
    command("scripts.mutate", cwd=ROOT)
