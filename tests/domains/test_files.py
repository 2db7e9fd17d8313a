import gzip
import random

import pytest

from harness.errors import InputError
from harness.formats import files
from harness.formats.files import find_file, read_text


@pytest.mark.parametrize(("name", "pack"), [("a.txt", bytes), ("a.txt.GZ", gzip.compress)])
def test_text_loses_its_byte_order_mark_and_carriage_returns(tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack("北京\r\nb\rc\n".encode("utf-8-sig")))
    assert read_text(tmp_path / name) == "北京\nb\nc\n"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", b"a,b", "not a workbook"),
        ("a.csv", "a,b".encode("utf-16-le"), "save the file as UTF-8"),
        ("a.gz", b"plain", "not a gzip file"),
        ("a.gz", gzip.compress(b"cut short" * 50)[:-9], "damaged"),
    ],
    ids=["not a workbook", "utf-16-le", "not gzip", "cut gzip"],
)
def test_unreadable_content(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "no such file"), ("absent/a", "no such folder"), (".", "is a folder")],
)
def test_paths_that_are_no_file(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / name)


@pytest.mark.parametrize(("name", "pack"), [("a", bytes), ("a.gz", gzip.compress)])
def test_the_size_limit_counts_unpacked_bytes(tmp_path, monkeypatch, name, pack):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    (tmp_path / name).write_bytes(pack(b"." * 1000))
    assert len(read_text(tmp_path / name)) == 1000
    (tmp_path / name).write_bytes(pack(b"." * 1001))
    with pytest.raises(InputError, match="limit of 1,000 bytes"):
        read_text(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("起点,终点,距离\n北京,上海,1200\n上海,广州,1400\n", "gbk"),
        ("source,target,cost\nMünchen,Köln,575\nKöln,Berlin,570\n", "cp1252"),
        ("source,target,cost\nMálaga,Córdoba,5\nCórdoba,León,7\n", "cp1252"),
        ("from,to,km\nМосква,Тверь,180\nТверь,Псков,400\n", "cp1251"),  # noqa: RUF001
        ("source\ttarget\nMünchen\tKöln\n", "utf-16"),
    ],
)
def test_text_as_excel_saves_it(tmp_path, text, encoding):
    (tmp_path / "a.csv").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "a.csv") == text


def test_valid_utf_8_is_never_taken_for_another_encoding(tmp_path):
    draw = random.Random(0).choice
    for names in ["δβλθ", "ÅÖÄü", "█░·#", "①★😀→", "北京서울", "~{}+-"] * 10:
        text = "".join(f"{draw(names)},{draw(names)},{cost}\n" for cost in range(draw([1, 3, 9])))
        (tmp_path / "a.csv").write_bytes(text.encode())
        assert read_text(tmp_path / "a.csv") == text


def test_a_file_is_found_gzipped_but_its_exact_name_comes_first(tmp_path):
    (tmp_path / "A.map.gz").touch()
    assert find_file(tmp_path, "a.map") == tmp_path / "A.map.gz"
    (tmp_path / "a.map").touch()
    assert find_file(tmp_path, "a.map") == tmp_path / "a.map"
    assert find_file(tmp_path, "b.map") is None
