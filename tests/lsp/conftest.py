from contextlib import ExitStack

import pytest

from tests.lsp.client import Client


@pytest.fixture
def start():
    """Start a server on some workspace folders, and return its client."""
    with ExitStack() as stack:

        def start(*folders, **options):
            client = Client(*folders, **options)
            stack.callback(client.stop)
            return client

        yield start
