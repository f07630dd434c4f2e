import pytest
from fuzz import fuzz


@pytest.mark.parametrize("seed", range(60))
def test_fuzz_round(seed):
    fuzz(seed)
