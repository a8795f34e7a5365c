"""The API reference: every public name with its signature and docstring, a page for each topic."""

import inspect
import re
from collections import defaultdict
from pathlib import Path

import rstyle
from rstyle.session.packages import PACKAGES, functions_of

# A name belongs to the first topic that has its module, or a package above it.
TOPICS = {
    "Random numbers": ["rng", "distributions.sample"],
    "Mathematics": ["maths", "distributions.gamma_functions", "solvers.hypergeometric"],
    "Distributions": ["distributions"],
    "Summaries": ["summaries"],
    "Tests": ["htest"],
    "Clusters and components": ["multivariate"],
    "Models": ["models"],
    "Integration and optimisation": ["solvers"],
    "Colours": ["graphics.color_models", "graphics.palettes", "graphics.hcl_palettes"],
    "Graphics": ["graphics"],
    "Text and printing": ["printing", "strings"],
    "Files": ["files"],
    "Reading and writing data": ["data_files"],
    "Time series": ["series"],
    "Dates and times": ["dates"],
    "Matrices": ["matrices"],
    "Programming": ["iteration", "session", "language.conditions", "values.visibility"],
    "Data frames": ["frames"],
    "Conditions": ["language.condition_objects", "language.guards", "language.handlers"],
    "Environments": ["language.environments", "language.namespaces", "language.arguments", "rstyle"],
    "Classes": ["language.attributes", "language.classes", "language.methods", "language.outline"],
    "Expressions": ["language.code_parts", "language.expressions"],
    "Translation helpers": ["language"],
    "Vectors and factors": ["vectors"],
    "Speed and warnings": ["jit", "engine", "values"],
}


def module_of(name: str) -> str:
    return inspect.unwrap(getattr(rstyle, name)).__module__.removeprefix("rstyle.")


def topic_of(module: str) -> str:
    for topic, homes in TOPICS.items():
        if any(f"{module}.".startswith(f"{home}.") for home in homes):
            return topic
    raise LookupError(f"rstyle.{module} belongs to no topic")


def entry(name: str, value: object = None) -> str:
    value = value or getattr(rstyle, name)
    text = re.sub(r"^>>> .*", r"```pycon\n\g<0>\n```", inspect.getdoc(value), flags=re.DOTALL | re.MULTILINE)
    if inspect.isclass(value):
        return f"````{{py:class}} {name}\n\n{text}\n````"
    return f"````{{py:function}} {name}{inspect.signature(value)}\n\n{text}\n````"


def write_reference(folder: Path) -> list[str]:
    """Write the pages and their index, and return the pages' names."""
    functions = [name for name in rstyle.__all__ if callable(getattr(rstyle, name))]
    constants = ", ".join(f"`{name}`" for name in rstyle.__all__ if name not in functions)
    by_topic = defaultdict(list)
    for name in sorted(functions, key=module_of):
        by_topic[topic_of(module_of(name))].append(name)

    folder.mkdir()
    index = ["# API reference", "`from rstyle import *` brings in all of these names."]
    pages = []
    for topic, names in sorted(by_topic.items()):
        pages.append(page := topic.lower().replace(" ", "-"))
        (folder / f"{page}.md").write_text("\n\n".join([f"# {topic}", *map(entry, names)]), "utf-8")
        index += [f"## {topic}", " ".join(f"{{py:obj}}`{name}`" for name in names)]
    index += ["## Constants", constants]
    modules = {}
    for name in filter(functions_of, PACKAGES):
        modules.setdefault(PACKAGES[name].module, {}).update(functions_of(name))
    for module, functions in sorted(modules.items()):
        pages.append(page := module.lower().replace(".", "-"))
        entries = [entry(*each) for each in functions.items()]
        heading = [f"# {module}", f"```{{py:module}} {module}\n```"]
        (folder / f"{page}.md").write_text("\n\n".join([*heading, *entries]), "utf-8")
        links = " ".join(f"{{py:obj}}`~{module}.{name}`" for name in functions)
        index += [f"## {module}", f"These come with `from {module} import *`.", links]
    (folder / "index.md").write_text("\n\n".join([*index, ""]), "utf-8")
    return pages
