import pytest

from tests import generated


@pytest.mark.parametrize("file", generated.FILES)
def test_the_browsers_copy_agrees_with_the_server(file):
    assert (generated.FOLDER / file).read_text(encoding="utf-8") == generated.FILES[file](), "run `make generated`"
