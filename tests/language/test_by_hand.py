"""Classes, conditions and environments as they are written in Python."""

import pickle
import threading

import numpy as np
import pytest

from rstyle import *
from rstyle.translate.pipeline import translated
from rstyle.translate.running import run_script


def test_pythons_operators_reach_a_list_from_either_side():
    @S3method("Ops", "box")
    def Ops_box(e1, e2=...):
        return current_generic(), inherits(e1, "box"), missing(e2)

    box = structure(list_(), class_="box")
    assert [box + 1, box >= box, -box] == [("+", True, False), (">=", True, False), ("-", True, True)]
    assert [left * box for left in (2, np.float64(2), c(1, 2))] == [("*", False, False)] * 3


def test_a_list_without_methods_keeps_pythons_equality():
    plain = list_(1)
    assert plain in [None, plain]
    assert plain != list_(1)
    assert {plain: 1}[plain] == 1


@pytest.mark.parametrize("value", [c(1.5, 2), seq(1, 2), c(True, False), diag(2)])
def test_no_short_cut_passes_over_a_method(value):
    for generic in ("Ops", "Math", "Summary", "[", "length", "mean", "c", "%*%"):
        S3method(generic, "own")(lambda *args, **kwargs: "method")
    x = structure(value, class_="own")
    results = [x + 1, value * x, x > 0, x & x, -x, abs(x), x @ x, sqrt(x), sum(x), max(x), mean(x), length(x)]
    assert [*results, c(x), x[:1], r_index(x, 1), r_add(x, 1)] == ["method"] * 16


def test_a_subscript_method_is_given_rs_positions():
    S3method("[", "kept")(lambda x, i: structure(NextMethod(), class_="kept", asked=i))
    part = structure(c(a=10, b=20, c=30), class_="kept")[1:]
    assert (part.tolist(), names(part).tolist(), attr(part, "asked").tolist()) == (
        [20, 30],
        ["b", "c"],
        [2, 3],
    )


def test_a_method_called_by_its_name_can_pass_the_call_on():
    @S3method("toString", "loud")
    def toString_loud(x):
        return toupper(NextMethod())

    assert toString_loud(structure("a", class_="loud")) == "A"


def test_a_scripts_methods_end_with_it(capsys):
    defining = translated('print.k <- function(x, ...) cat("mine\\n"); structure(1, class = "k")', "a.R")
    assert (
        run_script(defining, "a.R") == run_script(translated('structure(1, class = "k")', "b.R"), "b.R") == 0
    )
    assert capsys.readouterr().out == 'mine\n[1] 1\nattr(,"class")\n[1] "k"\n'


def test_setters_leave_their_argument_alone():
    x = c(1, 2)
    marked = set_class(set_attr(x, "unit", "cm"), "size")
    marked[0] = 9
    assert attributes(x) is None
    assert x.tolist() == [1, 2]


@pytest.mark.parametrize("guard", [lambda f: tryCatch(f, condition=identity), try_, suppressWarnings])
def test_ctrl_c_is_no_condition(guard):
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        guard(interrupted)


def test_pythons_exceptions_are_errors():
    assert tryCatch(lambda: 1 / 0, error=conditionMessage) == "division by zero"


def test_stop_raises_a_value_error_that_survives_pickling():
    with pytest.raises(ValueError, match="too big") as raised:
        stop(errorCondition("too big", class_="size_error", n=3))
    assert as_condition(pickle.loads(pickle.dumps(raised.value))).n == 3


def test_a_guard_does_not_reach_into_another_thread():
    with catching("warning"), pytest.warns(RWarning, match="NaNs produced"):
        thread = threading.Thread(target=sqrt, args=(-1,))
        thread.start()
        thread.join()


def test_an_environment_is_shared_and_can_be_pickled():
    e = new_env()
    holder = r_copy(list_(env=e))
    e["n.obs"] = 3
    assert holder.env.n_obs == pickle.loads(pickle.dumps(e)).n_obs == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tryCatch(1, error=identity), "write lambda"),
        (lambda: tryCatch(list, error=1), "handler for 'error'"),
        (lambda: NextMethod(), "outside a method"),
        (lambda: invokeRestart("muffleWarning"), "no 'restart'"),
        (lambda: structure(None, a=1), "on NULL"),
        (lambda: set_class(1, 2), "one or more strings"),
        (lambda: set_class(c(1, 2), "matrix"), "not one"),
        (lambda: structure(c(3), levels="a", class_="factor"), "malformed factor"),
        (lambda: assign("x", 1), "needs an environment"),
        (lambda: get("x", "base"), "must be an environment"),
        (lambda: new_env()[1], "one string"),
        (lambda: environment((lambda k: lambda: 1)(2))["k"], "does not use 'k'"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
