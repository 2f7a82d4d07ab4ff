"""The link that was meant, from what a chat app or a typist made of it."""

import re
from urllib.parse import parse_qsl, unquote, unquote_plus, urlencode

from knn_lab.board.i18n import LANGUAGES

# One name, then perhaps punctuation or a Chinese sentence. Files and Streamlit's routes hold more.
PAGE = re.compile(r"/*(?:index\.html|(?P<name>[\w-]*?))[-_]*(?:[^\w-][^a-z0-9]*)?", re.ASCII)
QUERY_START = re.compile("[?？&]")
SEPARATOR = re.compile(r"(?:[?？]|&(?:amp;)*)+(?=\w+=|$)", re.ASCII | re.IGNORECASE)
SENTENCE_END = re.compile(r"[，。、；：！？（）【】《》「」『』“”‘’…～—].*", re.DOTALL)
PUNCTUATION = ".,;:!?)]}>'\"*~/\\ \n\u00a0\u200b\u3000"
ADDED_BY_APPS = re.compile(
    r"utm_\w+|fbclid|gclid|igshid|from|isappinstalled|(a|sub)?scene|clicktime|enterid|sessionid"
    r"|nsukey|wxwork_userid|tdsourcetag|_wv|dd_\w+|share_\w+"
)
LOWER_CASE = ("data", "films", "tab")  # `Link.choice` forgives the case of other values


def clean_link(path: str, query: str) -> tuple[str, str] | None:
    """`path` is decoded, and `query` is not. None if the path could be no page's."""
    path, *spilled = QUERY_START.split(path, maxsplit=1)
    page = PAGE.fullmatch(path.lower())
    if page is None:
        return None
    name = (page["name"] or "").replace("_", "-")
    settings = read_settings("&".join([*spilled, unquote_plus(query)]))
    if list(settings.items()) != parse_qsl(query, keep_blank_values=True):
        query = urlencode(settings)
    return "/" if name == "movies" else f"/{name}", query


def read_settings(text: str) -> dict[str, str]:
    """No setting holds a sentence's punctuation: users' columns and classes go by number."""
    while text != (decoded := unquote(text)):  # each app on the way may have encoded it again
        text = decoded
    text = SENTENCE_END.sub("", SEPARATOR.sub("&", text))
    settings = {}
    for setting in text.split("&"):
        key, equals, value = setting.partition("=")
        key = key.lower()
        if equals and not ADDED_BY_APPS.fullmatch(key):
            settings[key] = value.lower() if key in LOWER_CASE else value
    for last in list(settings)[-1:]:
        settings[last] = settings[last].rstrip(PUNCTUATION)
    if (language := re.split("[-_]", settings.get("lang", "").lower())[0]) in LANGUAGES:
        settings["lang"] = language
    return settings
