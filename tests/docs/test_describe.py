from tools.manual import follow


def test_the_page_describes_a_file_and_writes_its_charts(tmp_path):
    results = follow("describe.md", tmp_path)
    assert results.names["column"].missing == 6
    page = (tmp_path / "labor.html").read_text(encoding="utf-8")
    assert "pension" in page
    assert "<script" not in page
