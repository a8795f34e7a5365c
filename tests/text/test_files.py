"""Files and folders, in a temporary folder."""

import sys
from pathlib import Path

import pytest

from rstyle import *


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_lines_are_utf8_with_any_ending(mark, ending):
    Path("a.txt").write_bytes(mark + ending.join(["事前".encode(), b"", b"a\x0cb", b""]))
    assert readLines(Path("a.txt")).tolist() == ["事前", "", "a\fb"]


def test_another_encoding_must_be_named():
    Path("a.txt").write_bytes("事前\n".encode("cp932"))
    with pytest.raises(ValueError, match="encoding="):
        readLines("a.txt")
    assert readLines("a.txt", encoding="cp932")[0] == readLines(file("a.txt", encoding="cp932"))[0] == "事前"


def test_short_and_missing_files():
    cat("a\nb", file="a.txt")
    with pytest.warns(RWarning, match="incomplete final line"):
        assert readLines("a.txt").tolist() == ["a", "b"]
    with pytest.raises(ValueError, match="only 2 lines"):
        readLines("a.txt", 3, ok=False)
    with pytest.raises(ValueError, match="cannot open file"):
        readLines("b.txt")


def test_a_tilde_is_the_home_folder_for_writing_too(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    writeLines("a", "~/a.txt")
    cat("b\n", file="~/a.txt", append=True)
    write(1, "~/a.txt", append=True)
    assert readLines("a.txt").tolist() == ["a", "b", "1"]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_links_are_followed_unless_they_lead_back():
    dir_create("data")
    dir_create("data2")
    file_create("data/a.csv")
    Path("data2/first").symlink_to("../data")
    Path("data2/again").symlink_to(".")
    assert list_files("data2", recursive=True).tolist() == ["first/a.csv"]


def test_an_open_connection_keeps_its_place():
    con = file("a.txt", "w")
    writeLines(c("a", "b"), con)
    cat("c\n", file=con)
    close(con)
    con = file("a.txt", "r")
    assert [readLines(con, 2).tolist() for _ in range(3)] == [["a", "b"], ["c"], []]
    with pytest.raises(ValueError, match="not open for writing"):
        cat("d", file=con)
    close(con)


def test_listing_copying_and_removing():
    assert dir_create("data/raw", recursive=True)
    assert file_create("b.csv", ".hidden", "data/raw/a.csv").all()
    assert list_files().tolist() == ["b.csv", "data"]
    assert list_files(all_files=True, pattern="hid").tolist() == [".hidden"]
    assert list_files("data", "csv$", full_names=True, recursive=True).tolist() == ["data/raw/a.csv"]
    assert file_copy("b.csv", "data") and not file_copy("b.csv", "data")
    assert file_rename("b.csv", "c.csv")
    assert file_exists(c("b.csv", "c.csv", "data/b.csv", NA)).tolist() == [False, True, True, False]
    with pytest.warns(RWarning, match="cannot remove"):
        assert not file_remove("b.csv")
    assert (unlink("data"), unlink(".", recursive=True), unlink("data", recursive=True)) == (1, 1, 0)
    assert list_files().tolist() == ["c.csv"]


def test_temporary_names_differ_and_leave_the_random_stream_alone():
    set_seed(1)
    first = runif(1)
    set_seed(1)
    assert tempfile_() != tempfile_() and dir_exists(dirname(tempfile_()))
    assert runif(1) == first
