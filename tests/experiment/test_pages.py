"""The report of `compare` and the page of `--html`, as files and in a browser."""

import html
import importlib.util
import json
import os
import re
import shutil
import subprocess

import pytest

from tools.programs import without_timings

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
BROWSER_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--window-size=1200,900"),
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
NAMES = ["</text><img src=x>", "_$x^2$ & é", "<script>a()</script>"]

# Opens each page in a frame, and reports what the browser has made of it.
INSPECTION = """<script>onload = () => {
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
    && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const findings = [...document.querySelectorAll("iframe")].map(({contentDocument: page}) => {
    const all = selector => [...page.querySelectorAll(selector)];
    return {
      captions: all("figcaption").map(caption => caption.textContent),
      cells: all("th, td").map(cell => cell.textContent.trim()),
      drawn: all("svg").map(
        svg => [...svg.querySelectorAll("text")].map(t => t.textContent.trim())),
      smallest: Math.min(...all("svg").map(svg => svg.getBoundingClientRect().height)),
      cut_off: all("svg text").filter(text => !within(
        text.getBoundingClientRect(), text.closest("svg").getBoundingClientRect())).length,
      active: all("script, img, iframe, link, a, [onerror], [onload]").length,
      too_wide: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    };
  });
  document.body.textContent = JSON.stringify(findings);
}</script>"""

needs_plots = pytest.mark.skipif(
    importlib.util.find_spec("matplotlib") is None, reason="needs matplotlib"
)


def inspect(folder, *pages):
    frames = "".join(
        f'<iframe width="1100" srcdoc="{html.escape((folder / page).read_text())}"></iframe>'
        for page in pages
    )
    (folder / "frames.html").write_text(f'<meta charset="utf-8">{INSPECTION}<body>{frames}')
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [BROWSER, *BROWSER_FLAGS, *as_root, f"--user-data-dir={folder / 'profile'}"]
    command += ["--dump-dom", (folder / "frames.html").as_uri()]
    dump = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    return json.loads(html.unescape(re.search(r"<body>(.*)</body>", dump, re.DOTALL)[1]))


@needs_plots
@pytest.mark.skipif(BROWSER is None, reason="needs Chromium")
def test_both_pages_in_a_browser(cli, tmp_path):
    labels = [f"'{name}'" for name in NAMES]
    rows = "".join(f"{row % 3},{labels[row % 3]}\n" for row in range(30))
    header = f"@relation {labels[2]}\n@attribute {labels[0]} numeric\n"
    name = "<img src=x>$a$"
    (tmp_path / f"{name}.arff").write_text(
        f"{header}@attribute class {{{','.join(labels)}}}\n@data\n{rows}"
    )
    compared = cli(f"compare -t '{name}.arff' iris.arff --runs 1 --out out J48 ZeroR OneR")
    single = cli(f"J48 -t '{name}.arff' --html run.html")
    described = cli(f"describe '{name}.arff' --html data.html")
    assert compared.err == single.err == described.err == ""

    report, run, data = inspect(tmp_path, "out/report.html", "run.html", "data.html")
    assert (data["active"], data["too_wide"], NAMES[0] in data["cells"]) == (0, False, True)
    for page in (report, run):
        assert (page["active"], page["cut_off"], page["too_wide"]) == (0, 0, False)
        assert page["smallest"] > 80
    assert report["captions"] == ["Critical-difference diagram", name, "iris"]
    assert {name, "96.00 ± 5.62", "33.33 ± 0.00 *", "0/0/2"} <= set(report["cells"])
    assert {"ZeroR (3.00)", "J48 (1.25)"} <= set(report["drawn"][0])
    confusion, curves, *_, tree = run["drawn"]
    assert set(NAMES) <= set(confusion)
    assert confusion.count("10") == 3
    assert set(NAMES) <= set(curves)
    assert {NAMES[0], f"{NAMES[1]} (10.0)"} <= set(tree)


@needs_plots
@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("REPTree -t cpu.arff -L 1 -p 0", ["Predictions</figcaption>", "<svg", "As text"]),
        (
            "OneR -t weather.nominal.arff -no-cv",
            ["the training data", "ROC for the label no", "outlook:"],
        ),
    ],
)
def test_the_page_of_a_run_changes_no_output(cli, tmp_path, line, shown):
    assert without_timings(cli(f"{line} --html run.html").out) == without_timings(cli(line).out)
    page = (tmp_path / "run.html").read_text()
    assert all(text in page for text in shown)
    assert not re.search(r"(?:src|href)=\"[^#]|url\([^#]", page)


def test_without_matplotlib_only_the_plots_are_missing(cli, tmp_path, monkeypatch):
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name: None if name == "matplotlib" else find_spec(name)
    )
    compared = cli("compare -t iris.arff --runs 1 --out out J48 OneR")
    single = cli("J48 -t iris.arff --html run.html")
    for result, page in ((compared, "out/report.html"), (single, "run.html")):
        assert result.status == 0
        assert "pip install 'wekalike[plots]'" in result.err
        assert "96" in result.out
        assert "<table" in (tmp_path / page).read_text()


@pytest.mark.parametrize(
    ("flag", "name"), [("--html", "a.html"), ("-d", "a.model"), ("-threshold-file", "a.arff")]
)
def test_outputs_are_checked_before_training(cli, tmp_path, monkeypatch, flag, name):
    monkeypatch.delattr("wekalike.harness.classify.train_and_score")
    assert cli(f"J48 -t iris.arff {flag} ./iris.arff").status == 2
    assert f"{name}: there is no folder absent" in cli(f"J48 -t iris.arff {flag} absent/{name}").err
    assert "@DATA" in (tmp_path / "iris.arff").read_text().upper()
