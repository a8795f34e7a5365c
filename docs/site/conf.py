"""Sphinx's settings. The site is built by build.py, which gathers its sources."""

import re
from importlib.resources import files

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.search.en import SearchEnglish
from sphinx.search.ja import DefaultSplitter

project = html_title = "rstyle"
extensions = ["myst_parser"]
include_patterns = ["*.md", "api/*.md", "docs/*.md", "tutorials/*.md"]
myst_enable_extensions = ["colon_fence", "dollarmath"]
myst_dmath_allow_space = myst_dmath_allow_digits = False  # R's `a$b` is not mathematics
myst_heading_anchors = 3
smartquotes = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["static", str(files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf")]
html_css_files = ["site.css"]
html_copy_source = html_show_copyright = False
html_math_renderer = "mathml"


def mathml(latex, display):
    """The converter sets "~" and "log" as if they were variables, with no space beside them."""
    markup = convert(latex, display=display).replace("<mi>&#x0007E;</mi>", "<mo>∼</mo>")
    return re.sub(r"<mi>(log|exp|arcsin)</mi>", r'<mo lspace="0.1em" rspace="0.17em">\1</mo>', markup)


def write_mathml(translator, node):
    """Browsers set MathML themselves, so formulas need no script and no network."""
    if isinstance(node, nodes.math_block):
        translator.body.append(f'<div class="formula">{mathml(node.astext(), "block")}</div>')
    else:
        translator.body.append(mathml(node.astext(), "inline"))
    raise nodes.SkipNode


def mark_japanese(app, page, template, context, doctree):
    """Without this, a browser may pick Chinese forms of the characters."""
    if page == "docs/ja":
        context["language"] = "ja"


class SearchEnglishAndJapanese(SearchEnglish):
    """Japanese has no spaces, so English rules index a whole phrase as one word.

    The search looks inside such a phrase for three characters or more, as in 事後分布. Shorter words,
    such as 乱数, must be in the index themselves.
    """

    def split(self, text):
        words = super().split(text)
        splitter = DefaultSplitter({})
        return words + [part for word in words if not word.isascii() for part in splitter.split(word)]


def setup(app):
    app.add_search_language(SearchEnglishAndJapanese)
    app.add_html_math_renderer("mathml", (write_mathml, None), (write_mathml, None))
    app.connect("html-page-context", mark_japanese)
