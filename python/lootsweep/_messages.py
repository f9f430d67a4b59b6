"""The command's messages, with keywords in place of its flags and of the files that stand for frames."""

import re
from collections.abc import Mapping

from ._errors import Error
from ._keywords import all_flags

QUOTED_TEXT = r'"(?:[^"\\]|\\.)*"'
PARSER_FLAG = r"'?--(?P<parsed>[a-z-]+) <[^>]*>'?"
FLAG = r"(?<![\w-])--(?P<flag>[a-z][a-z-]*)(?: (?:(?P<key>\w+)=)?(?P<value>[A-Z][A-Z.]*(?<!\.))\b)?"
MENTION = re.compile(f"{QUOTED_TEXT}|{PARSER_FLAG}|{FLAG}")


class Messages:
    def __init__(self, frames: Mapping[str, str], paths: Mapping[str, str]) -> None:
        """Each maps a file to its keyword: the files that were written for frames, and the caller's own."""
        self._frames = frames
        self._paths = paths

    def reworded(self, message: str) -> tuple[str, list[str]]:
        """With the keywords that it names."""
        keywords = []
        for path, keyword in self._frames.items():
            if path in message:
                keywords.append(keyword)
                if path.endswith(".toml"):
                    message = re.sub(re.escape(path) + r"(, line \d+(, column \d+)?)?", keyword, message)
                else:
                    message = re.sub(r"\bline(s? \d)", r"row\1", message.replace(path, keyword))

        def as_keyword(mention: re.Match[str]) -> str:
            keyword = (mention["parsed"] or mention["flag"] or "").replace("-", "_")
            if keyword not in all_flags():
                return mention[0]
            keywords.append(keyword)
            if mention["key"]:
                return f"{keyword}={{{mention['key']}: {mention['value']}}}"
            return f"{keyword}={mention['value']}" if mention["value"] else f"`{keyword}`"

        return MENTION.sub(as_keyword, message), keywords

    def error(self, kind: str, message: str) -> Error:
        own = (
            keyword for path, keyword in self._paths.items() if message.removeprefix("cannot read ").startswith(path)
        )
        culprit = next(own, None)
        message, keywords = self.reworded(message)
        if culprit:
            return Error(f"{culprit}: {message}", kind.lower(), culprit)
        return Error(message, kind.lower(), keywords[0] if keywords else None)
