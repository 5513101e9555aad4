"""Patterns of requests, such as "POST /api/notes/*", for stubs and checks."""

from fnmatch import fnmatchcase
from urllib.parse import parse_qsl, unquote, urlsplit

from trodden_core.text.urls import origin_of

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


def split_method(written: str) -> tuple[str, str]:
    """The method, if one is given, and the rest."""
    first, _, rest = written.strip().partition(" ")
    return (first.upper(), rest.strip()) if first.upper() in METHODS else ("", written.strip())


def request_pattern_problem(pattern: str) -> str | None:
    if split_method(pattern)[1].startswith(("/", "*", "http://", "https://", "${")):
        return None
    return f'"{pattern}" names no request; write it as "POST /api/notes" or "https://host/*"'


def fits_request(pattern: str, method: str, url: str) -> bool:
    """A path fits on any host. Of a query, only the parameters that the pattern names count."""
    wanted, rest = split_method(pattern)
    place, _, query = rest.partition("?")
    parts = urlsplit(url)
    path = unquote(parts.path)
    given = parse_qsl(parts.query, keep_blank_values=True)
    return (
        wanted in ("", method)
        and fits(unquote(place), path if place.startswith("/") else origin_of(url) + path)
        and all(
            any(fits(name, other) and fits(value or "*", text) for other, text in given)
            for name, value in parse_qsl(query, keep_blank_values=True)
        )
    )


def fits(pattern: str, text: str) -> bool:
    """Only "*" is special."""
    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))
