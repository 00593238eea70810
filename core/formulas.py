"""Make the LaTeX in a model's reply readable, as no chat platform draws it. Prices, code and paths stay as they are."""

import re

from core import lazy

LONGEST = 2000  # characters of a formula
MOST_FORMULAS = 200  # in one message, since they are parsed on the event loop
_INSIDE = rf".{{1,{LONGEST}}}?"
_BRACED = r"\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}"
_CANDIDATES = lazy.pattern(
    "|".join(
        (
            r"(?P<code>```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]*`|https?://\S+)",
            rf"\$\$(?P<dollars>{_INSIDE})\$\$",
            rf"(?<![\w/\\^])\\\[(?P<brackets>{_INSIDE})\\\]",
            rf"(?<![\w/\\^])\\\((?P<parentheses>{_INSIDE})\\\)",
            # The second sign of "$5 and $6" or "$5-$6" closes nothing, as it follows a space or leads a number.
            rf"(?<![\w\\$])\$(?P<dollar>(?=[^\s$])(?:\\\$|[^$\n]){{1,{LONGEST}}}?(?<=[^\s\\])"
            rf"| \\[^$\n]{{1,200}} )\$(?![\w{{(])",
            rf"(?<![\w\\])(?P<bare>\\begin\{{(?P<name>align\*?|equation\*?)\}}{_INSIDE}\\end\{{(?P=name)\}}"
            rf"|\\boxed{_BRACED}|\\frac{_BRACED}{_BRACED})",
        )
    ),
    re.ASCII | re.DOTALL,
)
_COMMAND = lazy.pattern(r"\\(?:[A-Za-z]{2,}|[%,;])|[_^]\{")
_ARITHMETIC = lazy.pattern(r"(?!.*[A-Za-z]{4})(?!.*(?:[.\]][*+]|\[\^))[ -\[\]-~\n]+", re.DOTALL)  # no word, no regex


def readable(markdown: str) -> str:
    """Return Markdown with its formulas in plain signs. One that cannot be converted whole stays as it was written."""
    if "\\" not in markdown and markdown.count("$") < 2:
        return markdown
    return _CANDIDATES.sub(_converted, markdown, count=MOST_FORMULAS)


def _converted(found: re.Match[str]) -> str:
    if found["code"]:
        return found[0]
    source = found["dollars"] or found["brackets"] or found["parentheses"] or found["dollar"] or found["bare"]
    if not _is_formula(source) or (found["brackets"] and source.isalnum()):  # \[1\] is an escaped citation
        return found[0]
    from core import latex

    text = latex.to_text(source)
    # A hyphen at the start of a line would become a bullet.
    return re.sub(r"(?m)^-", "−", text) if text else found[0]


def _is_formula(source: str) -> bool:
    if _COMMAND.search(source):
        return True
    if re.fullmatch(r"[a-z\s,]{2,}", source.strip()):  # as in "$$ or $$$"
        return False
    return bool(_ARITHMETIC.fullmatch(source) and re.search(r"[\w)\]|!'%]\s*\Z", source))
