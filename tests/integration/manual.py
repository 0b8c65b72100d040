"""The examples in a man page, as its reader sees them."""

import re

ESCAPES = {r"\(ti": "~", r"\(ha": "^", r"\(dq": '"', r"\(aq": "'", r"\&": "", r"\e": "\\"}


def displays(page):
    for block, line in re.findall(r"^\.Bd -literal.*?\n(.*?)^\.Ed$|^\.Dl (.*?)$", page,
                                  re.M | re.S):
        yield re.sub(r"\\(\(..|.)", lambda escape: ESCAPES[escape[0]], block or line)
