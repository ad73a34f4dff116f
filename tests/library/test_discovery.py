import os
import sys

import pytest

import wekalike
from wekalike import Classifier, Filter, OptionError, Scheme
from wekalike.discovery import dropins, weka_classes
from wekalike.discovery.registry import built_in_schemes, find, survey
from wekalike.discovery.sources import PluginError, built_in_entries


def test_every_built_in_loads_and_answers_to_its_full_name():
    assert survey().problems == ()
    schemes = built_in_schemes(Scheme)
    assert len(schemes) == len(built_in_entries())
    assert [find(scheme.full_name(), Scheme) for scheme in schemes] == schemes


def test_only_the_plugin_asked_for_is_imported(tmp_path, write_plugin, install):
    write_plugin(tmp_path / "folder/wanted_one.py", "WantedOne")
    write_plugin(tmp_path / "folder/other.py", "Other")
    write_plugin(tmp_path / "site/third.py", "Third")
    install(tmp_path / "site", "third", {"Third": "third:Third"})
    wekalike.set_plugin_folders([tmp_path / "folder"])
    assert find("WantedOne", Classifier).__name__ == "WantedOne"
    with pytest.raises(OptionError, match="Did you mean Third"):
        find("Thirds", Classifier)
    assert f"{dropins.__name__}.other" not in sys.modules
    assert "third" not in sys.modules


def test_folders_come_before_packages_and_the_option_before_the_variable(
    tmp_path, write_plugin, install, monkeypatch
):
    for place in ("option", "variable", "site"):
        write_plugin(tmp_path / place / "rival.py", "Rival", place)
    install(tmp_path / "site", "rivals", {"Rival": "rival:Rival"})
    assert find("Rival", Classifier).__doc__.startswith("site")
    monkeypatch.setenv("WEKALIKE_PLUGINS", str(tmp_path / "variable"))
    assert find("Rival", Classifier).__doc__.startswith("variable")
    wekalike.set_plugin_folders(tmp_path / "option")
    assert find("Rival", Classifier).__doc__.startswith("option")
    assert [("shadowed" in problem) for problem in survey().problems] == [True, True]


@pytest.mark.parametrize("name", ["ZeroR", "MLP"])
def test_a_plugin_cannot_replace_a_built_in(tmp_path, write_plugin, name):
    write_plugin(tmp_path / f"{name}.py", name)
    wekalike.set_plugin_folders([tmp_path])
    assert find(name, Classifier).full_name().startswith("weka.")
    [problem] = survey().problems
    assert f"{name}.py: it is shadowed by the built-in" in problem


@pytest.mark.parametrize("variable", ["", os.pathsep, f"{os.pathsep}/nowhere"])
@pytest.mark.parametrize("absolute", [False, True])
def test_the_current_directory_is_never_searched(
    tmp_path, write_plugin, install, monkeypatch, variable, absolute
):
    write_plugin(tmp_path / "lurker.py", "Lurker")
    install(tmp_path, "lurker", {"Lurker": "lurker:Lurker"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WEKALIKE_PLUGINS", variable)
    if not absolute:
        sys.path[0] = ""
    with pytest.raises(OptionError, match="no scheme named 'Lurker'"):
        find("Lurker", Classifier)


@pytest.mark.parametrize("folder", ["", "absent"])
def test_a_chosen_folder_must_exist(folder):
    with pytest.raises(OptionError, match="is not a folder"):
        wekalike.set_plugin_folders([folder])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nimport no_such_module", r"No module named 'no_such_module' \(faulty.py, line 2\)"),
        ("def", r"SyntaxError: .*\(faulty.py, line 1\)"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("x = 1", "defines no scheme"),
        (
            "from wekalike.plugin import *\nclass Other(Filter): ...",
            "named after its scheme, Other",
        ),
        ("from wekalike.plugin import *\nclass Faulty(Filter):\n  size: int = 1", "Faulty.size"),
    ],
)
def test_a_broken_plugin_is_named_and_stops_nothing_else(
    tmp_path, write_plugin, cli, source, message
):
    write_plugin(tmp_path / "folder/sound.py", "Sound")
    (tmp_path / "folder/faulty.py").write_text(source)
    wekalike.set_plugin_folders([tmp_path / "folder"])
    with pytest.raises(PluginError, match=f"faulty.py: .*{message}"):
        find("Faulty", Scheme)
    listing = cli("--plugins folder list")
    assert (listing.status, "Sound" in listing.out, "faulty.py" in listing.err) == (0, True, True)
    assert cli("--plugins folder Sound -t iris.arff -no-cv").status == 0


def test_broken_entry_points_are_named_with_their_package(tmp_path, write_plugin, install):
    write_plugin(tmp_path / "site/parcel.py", "Parcel")
    points = {"Gone": "parcel:Gone", "Alias": "parcel:Parcel", "Guess": "parcel:Guess"}
    install(tmp_path / "site", "parcel", points | {"Parcel": "parcel:Parcel"})
    found = survey()
    assert found.schemes[-1].__name__ == "Parcel"
    alias, gone, guess = found.problems
    assert "Alias of the package parcel: it must have the name of its class, Parcel" in alias
    assert "AttributeError" in gone
    assert "is not a subclass of Classifier" in guess


def test_a_malformed_list_of_entry_points_hides_no_other(tmp_path, write_plugin, install):
    write_plugin(tmp_path / "site/parcel.py", "Parcel")
    install(tmp_path / "site", "parcel", {"Parcel": "parcel:Parcel"})
    install(tmp_path / "site", "mangled", {"no sign\nA": "b:c"})
    assert find("Parcel", Classifier).__name__ == "Parcel"


def test_a_broken_built_in_stops_nothing_else(monkeypatch):
    monkeypatch.setitem(sys.modules, "wekalike_plugins.classifiers.rules.one_r", None)
    with pytest.raises(PluginError, match=r"built-in scheme classifiers\.rules\.one_r"):
        find("OneR", Classifier)
    assert find("roR", Classifier).__name__ == "ZeroR"
    assert any("one_r" in problem for problem in survey().problems)


def test_a_plugin_may_be_a_package_or_share_the_name_of_a_module(tmp_path, write_plugin):
    write_plugin(tmp_path / "json.py", "Json")
    write_plugin(tmp_path / "layered/_inner.py", "Layered")
    (tmp_path / "layered/__init__.py").write_text("from ._inner import Layered")
    (tmp_path / "test_json.py").write_text("raise SystemExit")
    wekalike.set_plugin_folders([tmp_path])
    found = survey()
    assert [scheme.__name__ for scheme in found.schemes[-2:]] == ["Json", "Layered"]
    assert found.problems == ()
    assert hasattr(__import__("json"), "dumps")


def test_the_newest_class_of_the_running_program_is_found():
    class Scribbled(Classifier): ...

    first = Scribbled

    class Scribbled(Classifier): ...

    assert find("Scribbled", Classifier) is Scribbled is not first


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("CoverTree", "CoverTree is a WEKA class .* LinearNNSearch does the same job"),
        (".DatabaseLoader", "DatabaseLoader is a WEKA class that wekalike does not have.$"),
        ("weka.classifiers.trees.NoSuchPackage", "one of WEKA's packages"),
        ("weka.classifiers.trees.ZeroR", "no scheme named .* Did you mean ZeroR"),
        ("...", "not the name of a scheme"),
    ],
)
def test_what_we_lack_is_explained(name, message):
    with pytest.raises(OptionError, match=message):
        find(name, Scheme)


def test_a_weka_name_never_resolves_to_another_scheme():
    ours = {scheme.full_name() for scheme in built_in_schemes(Scheme)}
    short_names = {name.rpartition(".")[2] for name in ours}
    for known in weka_classes.all_classes():
        short_name = known.name.rpartition(".")[2]
        if known.name not in ours:
            for name in [known.name] if short_name in short_names else [known.name, short_name]:
                with pytest.raises(OptionError, match="WEKA class that wekalike does not have"):
                    find(name, Scheme)


def test_an_ending_does_not_stand_in_for_a_class_that_we_lack(monkeypatch):
    entries = [entry for entry in built_in_entries() if entry.name != "remove_folds"]
    monkeypatch.setattr("wekalike.discovery.registry.built_in_entries", lambda: entries)
    assert find("edRemoveFolds", Filter).__name__ == "StratifiedRemoveFolds"
    with pytest.raises(OptionError, match="RemoveFolds is a WEKA class"):
        find("RemoveFolds", Filter)


def test_a_plugin_can_supply_a_weka_class(tmp_path, write_plugin):
    write_plugin(tmp_path / "cover_tree.py", "CoverTree")
    wekalike.set_plugin_folders([tmp_path])
    assert find("weka.core.neighboursearch.CoverTree", Classifier).__name__ == "CoverTree"


def test_a_scheme_of_the_wrong_kind_is_refused():
    with pytest.raises(OptionError, match="Remove is not a Classifier"):
        find("Remove", Classifier)
