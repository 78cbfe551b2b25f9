import numpy as np
import pytest

from search.jit import CompileError, entry, kernel
from tests.sizes import INTERPRETED

pytestmark = pytest.mark.skipif(INTERPRETED, reason="nothing is compiled")


def unmarked(x):
    return x + 1


@kernel
def calls_a_global(x):
    return unmarked(x)


def enclose(function):
    return kernel(lambda x: function(x))


@pytest.mark.parametrize("caller", [calls_a_global, enclose(unmarked)])
def test_a_missing_kernel_is_named_in_one_line(caller):
    with pytest.raises(CompileError) as raised:
        entry(lambda x: caller(x))(1)
    assert str(raised.value).startswith(f"{__file__}, line {unmarked.__code__.co_firstlineno}: ")
    assert str(raised.value).endswith("calls unmarked, so mark it with @kernel")


def test_any_other_failure_keeps_numbas_words():
    @entry
    def allocates(x):
        return np.ones(x).sum()

    with pytest.raises(CompileError, match="allocates cannot be compiled"):
        allocates(1)


def test_python_that_numba_cannot_read_is_a_compile_error_too():
    @entry
    def imports(x):
        import math

        return math.floor(x)

    with pytest.raises(CompileError, match="imports cannot be compiled"):
        imports(1)
