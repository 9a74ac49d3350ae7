"""Files that people bring and that we do not read: what each is, and what to do with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from .files import Source

_SPREADSHEET = "a spreadsheet: save the sheet as .csv"
_NPZ = "a NumPy archive of several arrays: open it with numpy.load, and save one as .npy"
_REPLAY = (
    "a replay of a game: read it with a program for replays, such as ms_toollib, "
    "and save its board as .mbf"
)
_PICTURE = "a picture: type its cells as text"
_BY_SUFFIX = {
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], _SPREADSHEET),
    **dict.fromkeys([".avf", ".rmv", ".mvf", ".evf", ".rawvf"], _REPLAY),
    **dict.fromkeys([".pkl", ".pickle"], "a pickle, which is never opened: save it as .npy"),
    ".npz": _NPZ,
}
_BY_MAGIC = {
    b"PK\3\4": "a zip archive, as .xlsx and .npz are: unpack it, or save it as .csv or .npy",
    b"\xd0\xcf\x11\xe0": _SPREADSHEET,
    b"\x1f\x8b": "compressed with gzip: unpack it first, as with gunzip",
    b"BZh91AY&SY": "compressed with bzip2: unpack it first, as with bunzip2",
    b"\xfd7zXZ\0": "compressed with xz: unpack it first, as with unxz",
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
}


@contextmanager
def recognized(source: Source) -> Iterator[None]:
    """Refuse a known kind by its first bytes. A name can lie, so it only explains a failure."""
    by_name = _BY_SUFFIX.get(source.suffix)
    for magic, kind in _BY_MAGIC.items():
        if source.data.startswith(magic):
            raise ValueError(f"it is {by_name or kind}")
    try:
        yield
    except ValueError:
        if by_name:
            raise ValueError(f"it is {by_name}") from None
        raise
