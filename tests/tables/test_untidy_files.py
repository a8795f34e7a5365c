"""Files as people save them give the clean file's frame, or an error that says what to pass."""

import pytest

from rstyle import *

CLEAN = 'id,site,dose,weight g\n1,north,0.5,12.1\n2,"south, far",1,\n3,Zürich,NA,15.25\n'
SEMICOLONS = "id;site;dose;weight g\n1;north;0.5;12.1\n2;south, far;1;\n3;Zürich;NA;15.25\n"
VARIANTS = {
    "byte order mark": ("\ufeff" + CLEAN, ""),
    "CRLF": (CLEAN.replace("\n", "\r\n"), ""),
    "CR": (CLEAN.replace("\n", "\r"), ""),
    "no last newline": (CLEAN.rstrip(), ""),
    "blank lines": ("\n" + CLEAN.replace("\n", "\n\n  \n"), ""),
    "blank rows": (CLEAN.replace("\n2", "\n,,,\n2") + ",,,\n", "2 in all"),
    "trailing separators": (CLEAN.replace("\n", ",,\n"), ""),
    "trailing separator below the header": (CLEAN.replace("\n", ",\n").replace("g,", "g"), ""),
    "trailing separator in the header": (CLEAN.replace(" g", " g,"), ""),
    "semicolons": (SEMICOLONS, "sep=';'"),
    "decimal commas": (SEMICOLONS.replace(".", ","), "dec=','"),
    "tabs": (SEMICOLONS.replace(";", "\t"), "tabs"),
    "stated separator": ("sep=;\n" + SEMICOLONS, "skip=1"),
    "title": ("Mice\n" + CLEAN, "skip=1"),
    "title with commas": ("Mice, spring, 2024\nBy the lab\n\n" + CLEAN, "skip=3"),
    "group headings": ("Animal,,,Result\n" + CLEAN, "skip=1"),
    "padded title": ("Mice,,,\n,,,\n" + CLEAN, "skip=2"),
    "title and semicolons": ("Mice, 2024;;;\n" + SEMICOLONS, "skip=1"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_gives_the_clean_frame(name, tmp_path, capsys):
    text, assumed = VARIANTS[name]
    (path := tmp_path / "mice.csv").write_bytes(text.encode())
    assert identical(read_csv(path), read_csv(text=CLEAN))
    said = capsys.readouterr().err
    assert assumed in said and said.count("\n") == bool(assumed)


def test_what_is_given_is_not_guessed(capsys):
    assert read_csv(text="a;b\n1;2", sep=",").shape == (1, 1)
    assert read_csv(text="tags\na;b\nc;d").shape == (2, 1)
    assert read_csv(text="a,b\nx;y,1\nz;w,2").shape == (2, 2)
    assert not capsys.readouterr().err
    with pytest.raises(ValueError, match="line 2 has 4 fields"):
        read_csv(text="Mice\n" + CLEAN, skip=0)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (CLEAN + "4,east\n", "line 5 has 2 fields.*fill=True"),
        (CLEAN + "4,east,1,2,3\n", "line 5 has 5 fields.*flush=True"),
        (CLEAN.replace("north", "north,far"), "line 2 has 5 fields"),
        ("a,b\n1,2,3,4\n5,6,7,8\n", "line 2 has 4 fields"),
        (CLEAN + '4,"east,1,2\n5,west,1,2\n', 'line 5 .*quote=""'),
        ("a;b\nx;1,234\ny;5,000\n", "line 2 has 1,234.*dec=','"),
        ("a;b\nx;1,5\ny;2.5\n", "line 2 has 1,5.*dec=','"),
        ("name;mass, g\nx;1,5\ny;2,5\n", "line 1 .*sep=';'"),
        ("id,,,\nq,a,b,c\nr,d,e,f\n", "line 1 may be a title.*skip=1"),
        ("a\nx,1\nx,2\n", "row_names=None"),
        (CLEAN.encode("cp1252"), "line 4 .*fileEncoding"),
        (CLEAN.encode("utf-16"), "line 1 .*fileEncoding"),
        ("a,b\n1,2\n".encode("utf-16-le"), "line 1 .*fileEncoding"),
        ("", "no lines"),
    ],
)
def test_errors_give_the_line_and_the_argument(content, advice, tmp_path):
    (path := tmp_path / "mice.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(ValueError, match=advice):
        read_csv(path)


@pytest.mark.parametrize("encoding", ["cp1252", "UTF-16"])
def test_a_named_encoding_is_used(encoding, tmp_path):
    (path := tmp_path / "mice.csv").write_bytes(CLEAN.encode(encoding))
    assert identical(read_csv(path, fileEncoding=encoding), read_csv(text=CLEAN))
