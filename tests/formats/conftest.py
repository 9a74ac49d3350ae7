import pytest

import fastmines as fm


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Write a file in the working folder, and give its name."""
    monkeypatch.chdir(tmp_path)

    def file(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return file


@pytest.fixture
def read(file):
    """Load a grid or a batch, and give it as ".*/.." or as ".*/.. *./.."."""

    def read(content, name="board", **options):
        grids = fm.load(file(name, content), **options)
        text = fm.render(grids * fm.MINE, mine="*", zero=".", separator="")
        return text.replace("\n\n", " ").replace("\n", "/")

    return read


@pytest.fixture
def view(file):
    """Load a position, and give its view as "01-/01F"."""

    def view(content, mines=1, name="view", **options):
        position = fm.load_position(file(name, content), mines, **options)
        return fm.render(position.view, separator="").replace("\n", "/")

    return view
