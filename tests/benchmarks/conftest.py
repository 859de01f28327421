import pytest

from tests.forking import serving


@pytest.fixture(scope="package")
def url():
    with serving() as server:
        yield server.url
