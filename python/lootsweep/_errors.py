"""What lootsweep raises and warns with."""


class Error(Exception):
    """Bad input or a limit, in the command's words, with keywords in place of flags."""

    __module__ = "lootsweep"

    kind: str
    """`input`, `formula`, `limit` or `read`."""
    keyword: str | None
    """The keyword that the message names first, if any."""

    def __init__(self, message: str, kind: str = "input", keyword: str | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.keyword = keyword


class Warning(UserWarning):
    """Input that was read, but may not mean what was intended."""

    __module__ = "lootsweep"


def refusal(keyword: str, cause: str) -> Error:
    return Error(f"{keyword}: {cause}", keyword=keyword)
