"""Reading and writing tables: R's rules, and what is kept safe."""

import os
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from rstyle.data_files import bulk, decimals, lines, tables
from rstyle.engine.tiers import forced
from tests.translate.running import printed


@pytest.mark.parametrize("code", Path(__file__).with_name("files.R").read_text("utf-8").splitlines())
def test_prints_as_in_r(r, code):
    assert printed(code) == r.text(code)


@pytest.mark.parametrize("use", [read_csv, read_table, scan, readRDS, load, lambda url: write_csv(1, url)])
def test_a_url_is_refused(use):
    with pytest.raises(ValueError, match="is a URL"):
        use("https://example.invalid/data.csv")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "_ROWS_AT_A_TIME", 1)
    path = tmp_path / "kept.csv"
    path.write_text("old\n")
    for append in (False, True):
        with pytest.raises(ValueError, match="cannot be written in fileEncoding"):
            write_table(c("a" * 10**5, "日本"), path, append, col_names=False, fileEncoding="latin1")
        assert (path.read_text(), list(tmp_path.iterdir())) == ("old\n", [path])


@pytest.mark.skipif(os.name == "nt", reason="links and permissions are POSIX's")
def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    path, link = tmp_path / "private.csv", tmp_path / "link.csv"
    path.touch(0o600)
    link.symlink_to(path)
    write_csv(data_frame(a=1), link, row_names=False)
    assert (path.read_text(), path.stat().st_mode & 0o777, link.is_symlink()) == ('"a"\n1\n', 0o600, True)


def test_write_csv_does_not_overwrite_when_asked_to_append(tmp_path):
    with pytest.raises(ValueError, match="write_table"):
        write_csv(1, tmp_path / "a.csv", append=True)


def test_formulas_stay_text_and_read_back(tmp_path):
    path, texts = tmp_path / "a.csv", ["=1+1", "@SUM(A1)", "-a", "\t+cmd", "'=x", "'tis", "-", "-1.5"]
    frame = set_row_names(data_frame(**{"=name": texts}, check_names=False), texts)
    write_csv(frame, path)
    guarded = ["'" + text for text in texts[:5]] + texts[5:]
    assert path.read_text().splitlines() == ['"","\'=name"', *(f'"{text}","{text}"' for text in guarded)]
    assert identical(read_csv(path, row_names=1, check_names=False), frame)
    write_csv(frame, path, guard_formulas=False)
    assert identical(read_csv(path, row_names=1, check_names=False, guard_formulas=False), frame)
    assert path.read_text().splitlines()[1] == '"=1+1","=1+1"'


CELLS = {
    "as.integer": st.integers(-(10**6), 10**6),
    "as.numeric": st.integers(-(10**6), 10**6).map(lambda n: f"{n} / 7")
    | st.sampled_from(["1e5", "1e-20", "Inf"]),
    "as.logical": st.sampled_from(["TRUE", "FALSE"]),
    "as.character": st.text("ab ,;\"'#é1.\n", max_size=5).map(
        lambda text: '"' + text.replace('"', '\\"') + '"'
    ),
}
CELLS["factor"] = CELLS["as.character"]


@st.composite
def frames(draw):
    count, kinds = (
        draw(st.integers(0, 5)),
        draw(st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=4)),
    )
    cells = [draw(st.lists(CELLS[kind] | st.just("NA"), min_size=count, max_size=count)) for kind in kinds]
    columns = [f"v{at} = {kinds[at]}(c({', '.join(map(str, each))}))" for at, each in enumerate(cells)]
    return f"data.frame({', '.join(columns)})"


@given(frames(), st.sampled_from(["csv", "csv2", "table"]), st.sampled_from(["TRUE", "FALSE"]))
def test_generated_frames_through_a_write_and_a_read(live_r, frame, kind, row_names):
    code = (
        f"path <- tempfile(); write.{kind}({frame}, path, row.names = {row_names}); "
        f"writeLines(readLines(path)); back <- read.{kind}(path, header = TRUE); str(back); back"
    )
    assert printed(code) == live_r.text(code)


@given(st.lists(st.text("01.e-+ TFNAxiInf", max_size=4), min_size=1, max_size=3))
def test_generated_cells_get_rs_type(live_r, cells):
    code = f"str(type.convert(c({str(cells)[1:-1]}), as.is = TRUE))"
    assert printed(code) == live_r.text(code)


def long_text(sep=",", count=300):
    chance = random.Random(1)
    makers = [
        lambda: str(chance.randint(-999, 999)),
        lambda: repr(chance.gauss(0, 1) * 10.0 ** chance.randint(-30, 30)),
        lambda: repr(chance.random()),
        lambda: chance.choice(["NA", "1.50", "-0", "Inf", "1e3", "0x10", "-99"]),
        lambda: chance.choice(["TRUE", "F", "NA"]),
        lambda: chance.choice(
            ["é" * chance.randint(1, 20) if sep != " " else "e", f'"a{sep}""b"""', "NA", "007"]
        ),
    ]
    rows = [[make() for make in makers] + [str(at), str(at)] for at in range(count)]
    rows[-9][-2:] = "3000000000", "word"  # which change the types of their columns late
    return "\n".join(sep.join(row) for row in [list("abcdefgh"), *rows]) + "\n"


@pytest.mark.parametrize("tier", ["interpreted", pytest.param("compiled", marks=pytest.mark.compiles)])
@pytest.mark.parametrize(
    ("text", "options"),
    [
        (long_text(), {}),
        (long_text().replace("\n", ",\n"), {"stringsAsFactors": True, "na_strings": ["-99", "NA"]}),
        (long_text(), {"colClasses": {"a": "character", "b": "numeric", "e": "NULL", "g": "factor"}}),
        (long_text(";").replace(".", ","), {"sep": ";", "dec": ",", "row_names": "h"}),
        (long_text(" "), {"sep": ""}),
        (long_text(" ").replace("\n", " \n\n\t "), {"sep": ""}),
        ("a,b\n" + '"1",2\n' * 200 + "-9.5,-9.50", {"na_strings": "-9.5"}),
        ("a,b,c,d\n" + "NA,,-99,1\n" * 200, {"na_strings": ["-99", "NA"]}),
    ],
    ids=["plain", "trailing", "classes", "commas", "spaces", "padded", "decimal NA", "only NA"],
)
def test_long_files_are_read_as_short_ones_are(monkeypatch, tier, text, options):
    expected = read_csv(text=text, **options)
    monkeypatch.setattr(tables, "LONG_TEXT", 0)
    monkeypatch.setattr(bulk, "_BLOCK", 1000)
    monkeypatch.setattr(bulk, "has_failed", lambda part: False)
    made, make = [], tables._long_frame
    monkeypatch.setattr(tables, "_long_frame", lambda *given: made.append(make(*given)) or made[0])
    with forced(tier):
        assert identical(read_csv(text=text, **options), expected)
    assert made[0] is not None


@pytest.mark.parametrize(
    "odd",
    ['1,"two\nlines"', '1, "a,b"', ",", '"",""', "1", "1,2,3", '1,"open', '1,"a"b', '1,"a\\"b"', '1,5" nail'],
)
@pytest.mark.parametrize("after", [0, 50])
def test_irregular_long_files_are_read_as_short_ones_are(monkeypatch, odd, after):
    def outcome():
        try:
            return str(read_csv(text="a,b\n" + "1,x\n" * 200 + odd + "\n2,y" * after))
        except ValueError as error:
            return str(error)

    expected = outcome()
    monkeypatch.setattr(tables, "LONG_TEXT", 0)
    assert outcome() == expected


@pytest.mark.parametrize("options", [{"quote": "\n"}, {"dec": "\0"}, {"sep": "\0"}])
def test_marks_that_end_lines_or_cells_are_kept_from_the_kernels(options):
    given = {"sep": ",", "quote": '"', "dec": "."} | options
    dialect, rules = bulk.Dialect(given["sep"], given["quote"], ""), bulk.Rules(frozenset(), given["dec"])
    with pytest.raises(bulk.Irregular):
        bulk.bulk_columns("1,2\n3,\n", 0, dialect, rules, [True, True])


@pytest.mark.parametrize("tier", ["interpreted", pytest.param("compiled", marks=pytest.mark.compiles)])
def test_long_tables_are_written_as_short_ones_are(tier):
    rng = np.random.default_rng(1)
    tens = 10.0 ** np.arange(-4, 7)
    edges = [np.nextafter(tens, 0), tens, np.nextafter(tens, np.inf), tens * (1 - 7e-16), [-0.0, Inf]]
    ties = 1 + np.arange(1, 999, 2) / 2**15
    near_ties = (rng.integers(10**14, 10**15, 2000) + 0.5) / 10.0 ** rng.integers(10, 18, 2000)
    numbers = np.concatenate([*edges, ties, near_ties, -near_ties.round(3), rng.normal(size=1000)])
    with forced(tier):
        assert decimals.decimal_texts(numbers, decimals.MANY) == decimals.decimal_texts(numbers, 1)


SAVED = """list(
  frame = head(iris, 2), cars = head(mtcars, 2), flags = c(a = TRUE, b = NA), counts = c(1L, NA), up = 1:3,
  words = c("é", NA), none = NULL, day = as.Date("2020-01-31"), grid = VADeaths, table = table(c(1, 1)),
  x = c(NA, NaN), series = head(UKgas), z = 1i,
  rows = women[c(3, 5), ], order = factor(c("a", NA), ordered = TRUE))"""


def test_what_r_saves_is_read(r, tmp_path, monkeypatch):
    pytest.importorskip("rdata")
    monkeypatch.chdir(tmp_path)
    for name, save in {
        "a.rds": "saveRDS(my.data, path)",
        "a.RData": "df <- 2; save(my.data, df, file = path)",
    }.items():
        code = f"my.data <- {SAVED}; path <- tempfile(); {save}; cat(readBin(path, 'raw', 1e5), sep = '')"
        Path(name).write_bytes(bytes.fromhex(r.text(code)))
    expected = r.text(f"x <- {SAVED}; x; str(x)")
    assert printed("x <- readRDS('a.rds'); x; str(x)") == expected
    assert printed("load('a.RData'); my.data; str(my.data); df + 1") == expected + "[1] 3\n"
    assert printed("df <- 1:3; load('a.RData'); length(df)") == "[1] 1\n"
    with pytest.raises(ValueError, match="load"):
        readRDS("a.RData")
