"""What a user sees at IPython's prompt and in a notebook: echoed scalars, and signatures."""

import inspect
import pickle
import pydoc
import re
import subprocess
import sys
import typing

import numpy as np
import pytest
from IPython.core.formatters import PlainTextFormatter
from IPython.core.oinspect import Inspector

import rstyle
from rstyle import *
from rstyle.printing.echo import echo_as_before, echo_as_r
from rstyle.session.packages import PACKAGES, functions_of
from tests.graphics.programs import environment

ECHOES = [
    (pbinom(1, 11, 0.4), "pbinom(1, 11, 0.4)"),
    (1 / 3, "1 / 3"),
    (1e5, "1e5"),
    (100000, "100000L"),
    (np.uint8(3), "3L"),
    (np.float32(0.5), "0.5"),
    (seq(1, 100000)[-1], "100000L"),
    (True, "TRUE"),
    (np.False_, "FALSE"),
    (NA, "NA"),
    (NA_character_, "NA_character_"),
    (NA_real_, "NA_real_"),
    (NaN, "NaN"),
    (1 / 3 + 2j, "1 / 3 + 2i"),
    (np.complex128(1j), "1i"),
    ('a "b"\n', r'"a \"b\"\n"'),
    (np.str_("a"), '"a"'),
    (factor(c("u", "v"))[0], 'factor(c("u", "v"))[1]'),
]


@pytest.fixture
def formatter():
    formatter = PlainTextFormatter()
    echo_as_r(formatter)
    yield formatter
    echo_as_before(formatter)


@pytest.mark.parametrize(("value", "code"), ECHOES)
def test_a_scalar_is_echoed_as_in_r(r, formatter, value, code):
    assert formatter(value) + "\n" == r.text(code)


def test_pythons_containers_and_long_integers_stay_pythons(formatter):
    assert formatter(2**70) == "[1] 1180591620717411303424"
    assert formatter(re.IGNORECASE) == "re.IGNORECASE"
    mixed = (np.float64(1 / 3), 1 / 3, {"n": np.int64(2)}, np.str_("a"), np.True_, False, NA)
    assert formatter(mixed) == "(0.3333333, 0.3333333333333333, {'n': 2}, 'a', True, False, NA)"


def test_the_extension_can_be_reloaded_and_unloaded():
    shown = "(print(get_ipython().display_formatter.format(x)[0]['text/plain']) for x in (0.5, True, pi))"
    show = f"_ = [*{shown}]; print('rstyle' in get_ipython().magics_manager.magics['cell'])"
    cells = [
        "from rstyle import *",
        "%load_ext rstyle",
        show,
        "%reload_ext rstyle",
        show,
        "%unload_ext rstyle",
        show,
    ]
    program = f"import IPython\nfor cell in {cells!r}: IPython.InteractiveShell.instance().run_cell(cell)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=environment())
    loaded = ["[1] 0.5", "[1] TRUE", "[1] 3.141593", "True"]
    assert done.stdout.splitlines() == [*loaded, *loaded, "0.5", "True", repr(pi), "False"]


def test_help_shows_every_function_as_a_user_would_call_it():
    public = [(name, getattr(rstyle, name)) for name in rstyle.__all__]
    public += [each for package in PACKAGES for each in functions_of(package).items()]
    functions = [(name, value) for name, value in public if inspect.isfunction(value)]
    assert len(functions) > 900
    for name, function in functions:
        shown = inspect.signature(function)
        assert not re.search(r"\w: |->|<\w+ |Ellipsis", str(shown)), name
        assert "".join(str(shown).split())[:-1] in "".join(pydoc.plaintext.document(function).split()), name
        # Programs that read a signature, as the translator does, still get the real defaults.
        source, defaults = inspect.unwrap(function), [each.default for each in shown.parameters.values()]
        real = [*(source.__defaults__ or ()), *(source.__kwdefaults__ or {}).values()]
        assert [id(each) for each in defaults if each is not inspect.Parameter.empty] == [*map(id, real)], (
            name
        )


@pytest.mark.parametrize(
    ("function", "start"),
    [
        (dbeta, "(x, shape1, shape2, ncp=None, log=False)"),
        (optim, "(par, fn, gr=None, *args, method='Nelder-Mead', lower=-Inf, upper=Inf,"),
        (pairs, "(x, labels=None, panel=points, *, horInd=None, verInd=None, lower_panel=...,"),
    ],
)
def test_ipython_shows_the_same_signature(function, start):
    definition = Inspector._getdef(None, function)
    assert "".join(definition.split()).startswith(start.replace(" ", ""))


def test_a_signature_binds_and_pickles_and_the_types_remain():
    signature = inspect.signature(dbeta)
    assert signature.bind(0.5, 2, shape2=3).arguments == {"x": 0.5, "shape1": 2, "shape2": 3}
    assert pickle.loads(pickle.dumps(signature)) == signature
    assert typing.get_type_hints(dbeta)["log"] is bool
