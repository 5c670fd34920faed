import pytest

from tests.helpers import ROOT, command


@pytest.mark.slow
def test_only_harmless_mutants_keep_full_marks_and_all_that_is_reported_of_the_others_is_true():
    command("scripts.mutate", cwd=ROOT, timeout=7200)
