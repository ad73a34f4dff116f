import gzip

import pytest

WEATHER = "weather.numeric.arff"


def types_and_rows(text):
    lines = text.splitlines()[1:]
    return [line.removeprefix("@attribute ") for line in lines if line not in ("", "@data")]


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("x\t1.25\ny\t?\n", r"-H -F '\t' -decimal 1", "att1 {x,y}|att2 numeric|x,1.3|y,?"),
        ("a,b\n-9,?\n1,x\n", "-M -9 -B 1", "a numeric|b {'?',x}|?,'?'|1,x"),
        ('a,b\n\'x,"y z"\n', "-E '\"'", r"a {'\'x'}|b {'y z'}|'\'x','y z'"),
        (
            "a,b,c\n1.0,2,\n",
            "-N 1,3 -S 1-2 -R first-last",
            "a {1.0}|b string|c {*unknown*}|1.0,2,?",
        ),
        ("a,b\n1,x\nz,y\n", "-R first-last", "a string|b string|1,x|z,y"),
        ('a,b\n"1,5","1,5"\n', "-R 1 -N 2", "a numeric|b {'1,5'}|1.5,'1,5'"),
        ("a\n31.01.2020\n", "-D 1 -format dd.MM.yyyy", "a date dd.MM.yyyy|31.01.2020"),
        ("a,b\nL,2\nXL,1\n", "-L a:S,L -L 2:1 -S 1", "a {S,L,XL}|b {1,2}|L,2|XL,1"),
    ],
)
def test_csv_loader_options(cli, tmp_path, content, options, expected):
    (tmp_path / "t.csv").write_text(content)
    assert types_and_rows(cli(f"CSVLoader t.csv {options}").out) == expected.split("|")


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("CSVLoader -H t.csv", "file first"),
        ("CSVLoader t.csv -F ab", "one ASCII character"),
        ("CSVLoader t.csv -F .", "one ASCII character"),
        ("CSVLoader t.csv -N 9", "1 to 2"),
        ("CSVLoader t.csv -L sise:a", "Did you mean size?"),
        ("CSVLoader t.csv -L size", "COLUMNS:"),
        ("CSVLoader t.csv -D 2", "line 2"),
        ("ArffLoader t.csv", "@relation"),
        ("ArffSaver -i t.csv -compress", "-o"),
        ("CSVSaver -i t.csv -F .", "separate"),
        ("CSVSaver -i t.csv -M 1", "holds that number"),
        ("CSVSaver -i t.csv -M a,b", "break the row"),
        ("ArffSaver -i t.csv -o t.csv", "ends in .arff"),
        ("LibSVMSaver -i t.csv -c 3", "1 to 2"),
    ],
)
def test_refusals_print_no_data(cli, tmp_path, words, fault):
    (tmp_path / "t.csv").write_text("size,b\n1,x\n")
    result = cli(words)
    assert (result.status != 0, result.out) == (True, "")
    assert fault in result.err


def test_arff_saver_writes_files_without_the_blank_line(cli, tmp_path):
    printed = cli(f"ArffSaver -i {WEATHER}").out
    assert printed == cli(f"ArffLoader {WEATHER}").out
    expected = printed.replace("@data\n\n", "@data\n").encode()
    for options in ("a.arff", "b.arff.gz", "c.arff -compress", WEATHER):
        assert cli(f"ArffSaver -i {WEATHER} -o {options}").status == 0
    assert (tmp_path / "a.arff").read_bytes() == (tmp_path / WEATHER).read_bytes() == expected
    for name in ("b.arff.gz", "c.arff"):
        assert gzip.decompress((tmp_path / name).read_bytes()) == expected


def test_a_saver_writes_the_name_that_it_is_given_and_no_other(cli, tmp_path):
    (tmp_path / "z.csv").write_text("mine")
    for name, start in {"z.tsv": "outlook\t", "z.txt": "outlook,", "z": "outlook,"}.items():
        assert cli(f"CSVSaver -i {WEATHER} -o {name}").err == ""
        assert (tmp_path / name).read_text().startswith(start)
    assert (tmp_path / "z.csv").read_text() == "mine"


@pytest.mark.parametrize("command", ["ArffLoader t.arff", "ArffSaver -i t.arff", "CSVLoader t.csv"])
def test_numbers_are_rounded_only_on_request(cli, tmp_path, command):
    (tmp_path / "t.arff").write_text("@relation r\n@attribute a real\n@data\n0.123456789\n")
    (tmp_path / "t.csv").write_text("a\n0.123456789\n")
    assert cli(command).out.endswith("\n0.123456789\n")
    assert cli(f"{command} -decimal 2").out.endswith("\n0.12\n")


def test_csv_saver_writes_wekas_file_only_where_that_is_standard(cli, tmp_path):
    arff = "@relation r\n@attribute a string\n@attribute b real\n@data\n{},?\n"
    for label, row in {"x": "x,?", "'x y'": "x y,", "'x,y'": '"x,y",'}.items():
        (tmp_path / "t.arff").write_text(arff.format(label))
        assert cli("CSVSaver -i t.arff").out == f"a,b\n{row}\n"


def test_a_failed_run_leaves_the_output_as_it_was(cli, tmp_path):
    (tmp_path / "old.libsvm").write_text("old")
    assert cli("LibSVMSaver -i labor.arff -o old.libsvm").status != 0
    assert (tmp_path / "old.libsvm").read_text() == "old"


def test_csv_saver_quotes_what_would_be_misread(cli, tmp_path):
    (tmp_path / "t.arff").write_text(
        "@relation r\n@attribute 'a b' {x;y,NA}\n@attribute c;d real\n@data\nx;y,?\n{0 NA}\n"
    )
    rows = "\"x;y\";NA\n'NA';0\n"
    assert cli("CSVSaver -i t.arff -F ; -M NA").out == 'a b;"c;d"\n' + rows
    assert cli("CSVSaver -i t.arff -F ; -M NA -N").out == rows
    cli("CSVSaver -i t.arff -F ; -M NA -o t.csv")
    assert (tmp_path / "t.csv").read_text() == 'a b;"c;d"\n' + rows


@pytest.mark.parametrize(("label", "option"), [("'?'", ""), ("none", "-M none")])
def test_a_label_that_equals_the_missing_mark_survives_csv(cli, tmp_path, label, option):
    header = f"@relation t\n\n@attribute a {{x,{label}}}\n@attribute b numeric\n\n@data\n\n"
    (tmp_path / "t.arff").write_text(arff := f"{header}x,1\n{label},?\n?,3\n")
    cli(f"CSVSaver -i t.arff -o t.csv {option}")
    assert cli(f"CSVLoader t.csv {option}").out == arff


def test_libsvm_positions_are_not_renumbered_around_the_class(cli):
    assert cli(f"LibSVMSaver -i {WEATHER} -c 2").out.endswith("71.0 1:2.0 3:91.0 5:1.0\n")
