from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings

from fastmines._kernels import WIDEST_PATH, using

# These need GEM, PyTorch or the type checkers. They run only when named, as by `make test-rl`.
collect_ignore = ["llm", "rl", "typing"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[
        HealthCheck.differing_executors,
        HealthCheck.function_scoped_fixture,
        HealthCheck.too_slow,
    ],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--require-optional",
        action="store_true",
        help="fail, and do not skip, a test whose optional package is missing",
    )


def pytest_configure(config):
    if config.getoption("--require-optional"):
        pytest.importorskip = lambda name, *_, **__: import_module(name)


@pytest.fixture(params=["cython", pytest.param("python", marks=pytest.mark.unsanitized)])
def backend(request, monkeypatch):
    """Run a test on each backend. A missing extension fails it, and does not skip it."""
    monkeypatch.setenv("FASTMINES_BACKEND", request.param)  # for child processes
    with using(request.param):
        yield request.param


@pytest.fixture(params=["portable", "avx2", "avx512"])
def vector_path(request):
    """Run a test on each build of the compiled hot loops that this CPU runs."""
    choose = import_module("fastmines._kernels.cython").choose_vector_path
    try:
        chosen = choose(request.param)  # On aarch64, "avx2" gives NEON.
        if request.param == "avx512" and chosen != "avx512":
            pytest.skip("this CPU or build has no AVX-512")
        yield
    finally:
        choose(WIDEST_PATH)


@pytest.fixture
def compiled(monkeypatch):
    """Run a test that is too large for the twin, or is about the compiled code itself."""
    monkeypatch.setenv("FASTMINES_BACKEND", "cython")
    with using("cython"):
        yield
