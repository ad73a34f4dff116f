"""The examples on docs/data-files.md."""

import re
from pathlib import Path

from wekalike.formats import arff_text

PAGE = (Path(__file__).parents[2] / "docs/data-files.md").read_text(encoding="utf-8")


def test_the_arff_example_is_canonical(read):
    example = re.findall(r"```\n(.*?)```", PAGE, re.DOTALL)[0]
    assert arff_text(read(example), blank_line=False).endswith(example.partition("@data")[2])


def test_the_csv_loader_example(cli, tmp_path):
    (tmp_path / "visits.csv").write_text(
        "id,size,day,paid\n007,L,29.02.2024,1\n8,n.a.,1.3.2024,0\n"
    )
    result = cli(re.findall(r"wekalike (CSVLoader .*) >", PAGE)[0])
    assert result.out.endswith("paid {1,0}\n\n@data\n\n007,L,29.02.2024,1\n8,?,01.03.2024,0\n")
