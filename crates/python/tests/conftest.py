from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def repository() -> Path:
    return Path(__file__).resolve().parents[3]


@pytest.fixture(params=["auto", "backtrack", "dlx", "sat", "propagate", "learn"])
def strategy(request: pytest.FixtureRequest) -> str:
    return str(request.param)
