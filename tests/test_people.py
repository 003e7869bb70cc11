"""Each person's work ends in exactly one row, or the run refuses."""

import random
import re

import pytest
import toy
from classes import SIDE, divided, work
from intake_samples import write_tree, zipped
from marginkit.intake.files import unpack
from marginkit.intake.roster import Person, Roster
from marginkit.intake.sheets import Sheet
from marginkit.model import KitError

A, B, C = map(work, "abc")
ROSTER = Roster(
    [
        Person("1001", "Alpha Sample", ["asample", "alpha.s@example.edu"]),
        Person("1002", "Sample, Beta Middle", ["bsample"], "Team Red"),
        Person("1003", "Gämma Sample", ["gsample"], "Team Red"),
        Person("1004", "Twin Sample"),
        Person("1005", "Twin Sample"),
    ]
)


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    return toy.make_homework(tmp_path_factory.mktemp("course"))


def marks_in(submission):
    return set(re.findall(r"<(\w+)>", b"".join(unpack(submission.read())[0].values()).decode("latin-1")))


@pytest.fixture
def rows(homework, tmp_path):
    def read(files, given="class", **hints):
        path = tmp_path / given
        path.write_bytes(zipped(files)) if given.endswith(".zip") else write_tree(path, files)
        return {s.student: "".join(sorted(marks_in(s))) for s in divided(homework, [path], **hints)}

    return read


@pytest.mark.parametrize("given", ["class", "class.zip", "October.zip"])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"cs_229_1001_hw2.ipynb": A, "cs_229_1002_hw2.ipynb": B, "cs_229_1003_hw2.ipynb": C},
            {"cs_229_1001_hw2": "a", "cs_229_1002_hw2": "b", "cs_229_1003_hw2": "c"},
        ),
        (
            {"sectionA/alpha/hw0.ipynb": A, "sectionA/beta/hw0.ipynb": B, "sectionB/gamma/hw0.ipynb": C},
            {"alpha": "a", "beta": "b", "gamma": "c"},
        ),
        (
            {"Monday/alpha/hw0.ipynb": A, "Monday/beta/hw0.ipynb": B, "Tuesday/gamma/hw0.ipynb": C},
            {"alpha": "a", "beta": "b", "gamma": "c"},
        ),
        ({"Fall/submissions/alpha.ipynb": A, "Fall/submissions/beta.ipynb": B}, {"alpha": "a", "beta": "b"}),
        ({"a.sample/hw0.ipynb": A, "a.specimen/hw0.ipynb": B}, {"a.sample": "a", "a.specimen": "b"}),
        (
            {
                "alpha.py": b"def total(v): 1\ndef mean(v): 1 # <a>",
                "beta.py": b"def total(v): 1\ndef mean(v): 1 # <b>",
            },
            {"alpha": "a", "beta": "b"},
        ),
        (
            {
                "section 1.zip": zipped({"alpha.ipynb": A, "beta.ipynb": B}),
                "section 2.zip": zipped({"gamma.ipynb": C}),
            },
            {"alpha": "a", "beta": "b", "gamma": "c"},
        ),
        (
            {
                "alpha/hw0.ipynb": A,
                "alpha/plots/trials.ipynb": SIDE,
                "beta.ipynb": B,
                "beta_report.pdf": b"<p>",
            },
            {"alpha": "a", "beta": "bp"},
        ),
    ],
)
def test_a_class_is_read_in_the_only_way(rows, given, files, expected):
    assert rows(files, given) == expected


@pytest.mark.parametrize(
    "beside", [{"my_experiments.ipynb": SIDE}, {"report.pdf": b"%PDF", "tools.py": b"K = 1"}]
)
@pytest.mark.parametrize("given", ["alpha.zip", "alpha"])
def test_one_students_zip_or_folder_is_theirs(rows, given, beside):
    assert rows({"hw0.ipynb": A} | beside, given) == {"alpha": "a"}


@pytest.mark.parametrize(
    ("given", "files", "name", "as_one"),
    [
        ("x.zip", {"hw.ipynb": A, "hw(1).ipynb": B}, "x.zip", {"x": "ab"}),
        ("x.zip", {"alpha.ipynb": A, "beta.pdf": b"<b>"}, "x.zip", {"x": "ab"}),
        ("class", {"x/alpha.ipynb": A, "x/beta.ipynb": B, "gamma.ipynb": C}, "x", {"x": "ab", "gamma": "c"}),
        ("x", {"cs_229_1001_alpha.ipynb": A, "cs_229_1002_beta.ipynb": B}, "x", {"x": "ab"}),
    ],
)
def test_where_there_are_two_readings_both_are_shown_and_either_can_be_chosen(
    rows, given, files, name, as_one
):
    with pytest.raises(KitError, match=rf'(?s)Nothing was graded.*--whose .*--split "{name}"') as asked:
        rows(files, given)
    assert all(file.rpartition("/")[2] in str(asked.value) for file in list(files)[:2])
    assert rows(files, given, owners=[f"{name}=x"]) == as_one
    assert sorted(rows(files, given, split=[name]).values()) == sorted("abc"[: len(files)])


def test_in_a_crowd_two_versions_are_one_students_and_a_person_is_told(homework, tmp_path):
    files = {f"sample{n}.ipynb": A for n in range(9)} | {"x/alpha.ipynb": A, "x/beta.ipynb": A}
    *_, found = divided(homework, [write_tree(tmp_path / "class", files)])
    assert found.student == "x" and "more than one person's" in found.origin.doubts[0]


def test_a_download_is_an_lmss_only_if_all_of_it_fits(rows):
    files = {"sampleone_101_5001_hw0.ipynb": A, "sampletwo_102_5002_hw0.ipynb": B, "emailed.ipynb": C}
    with pytest.raises(KitError, match="looks like a Canvas download, but for emailed.ipynb"):
        rows(files)
    assert rows(files, owners=["emailed.ipynb=103"]) == {"101": "a", "102": "b", "103": "c"}


@pytest.mark.parametrize(
    "option", [{"owners": ["absent.ipynb=1"]}, {"owners": ["a.ipynb"]}, {"split": ["absent"]}]
)
def test_a_mistyped_option_is_named(rows, option):
    with pytest.raises(KitError, match="--whose|--split"):
        rows({"a.ipynb": A}, **option)


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("1001.ipynb", "1001"),
        ("cs_229_1001_hw2.ipynb", "1001"),
        ("ASample_hw0 (1).ipynb", "1001"),
        ("alpha.s@example.edu.ipynb", "1001"),
        ("hw0 - Sample, Alpha.ipynb", "1001"),
        ("BetaSample.ipynb", "1002"),
        ("cs229_gamma_sample_final/hw0.ipynb", "1003"),
        ("twin_sample_1005.ipynb", "1005"),
    ],
)
def test_a_file_is_matched_by_id_login_email_or_name(rows, name, student):
    assert rows({name: A}, roster=ROSTER) == {student: "a"}


@pytest.mark.parametrize(
    "name",
    ["twin_sample", "1001_1002", "alpha_sample_and_beta_sample", "alpha_sample_1002", "asample_bsample"],
)
def test_an_ambiguous_match_is_asked_about(rows, name):
    with pytest.raises(KitError, match=f'(?s)could be the work of .*--whose "{name}.ipynb='):
        rows({f"{name}.ipynb": A}, roster=ROSTER)
    pair = [f"{name}.ipynb=asample", f"{name}.ipynb=Beta Sample"]
    assert rows({f"{name}.ipynb": A}, roster=ROSTER, owners=pair) == {"1001": "a", "1002": "a"}


@pytest.mark.parametrize("name", ["sample", "alpha", "delta_sample", "hw0_2026", "mary_alpha_sample"])
def test_part_of_a_name_or_a_longer_one_is_no_match(homework, tmp_path, name):
    (found,) = divided(homework, [write_tree(tmp_path / "class", {f"{name}.ipynb": A})], roster=ROSTER)
    assert found.student == name and "Nobody on the roster" in found.origin.doubts[0]


def test_a_login_outlasts_a_change_of_name(homework, tmp_path):
    start = "HW_asample_attempt_2026-10-01-00-00-00"
    files = {f"{start}_hw0.ipynb": A, f"{start}.txt": b"Name: Alpha Renamed (asample)"}
    (found,) = divided(homework, [write_tree(tmp_path / "class", files)], roster=ROSTER)
    assert "1001" in found.origin.aliases and not found.origin.doubts


def test_work_is_a_groups_only_if_it_is_named_for_the_group(rows):
    assert rows({"team_red_hw0.ipynb": A}, "one", roster=ROSTER) == {"1002": "a", "1003": "a"}
    assert rows({"bsample.ipynb": A}, "two", roster=ROSTER) == {"1002": "a"}


def test_all_that_one_person_on_the_roster_handed_in_is_one_row(rows):
    assert rows({"asample.ipynb": A, "alpha_sample_v2.ipynb": B}, roster=ROSTER) == {"1001": "ab"}


LIST = "id,name,email\n0017,Ünë Sample,one@example.edu\n18,Two Sample,two@example.edu\n"


@pytest.mark.parametrize(
    "content",
    [
        LIST.encode(),
        LIST.encode("utf-8-sig"),
        LIST.encode("cp1252"),
        LIST.replace(",", "\t").encode("utf-16"),
        LIST.replace(",", ";").replace("\n", "\r\n").encode(),
        LIST.replace(",", ", ").encode(),
        f"Class list\n\n{LIST},,\n".encode(),
        LIST.replace("id,name,email", "Student ID,Full Name,E-mail Address").encode(),
        "Surname,First name,SID,Mail\nSample,Ünë,0017,one@example.edu\n".encode()
        + b"Sample,Two,18.0,two@example.edu",
    ],
)
def test_a_roster_as_people_save_it(tmp_path, content):
    (tmp_path / "roster.csv").write_bytes(content)
    people = Sheet(tmp_path / "roster.csv", plain_too=True).roster().people
    assert [(person.id, person.name, person.aliases) for person in people] == [
        ("0017", "Ünë Sample", ["one@example.edu"]),
        ("18", "Two Sample", ["two@example.edu"]),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LIST.partition("\n")[2], "a header such as"),
        ("id,name\n", "lists nobody"),
        (LIST + "17,Three Sample,\n", "2 rows for '17'"),
        (LIST + "1.2E+11,Three Sample,\n", "rounded an ID"),
        (LIST + "19,Sample, Three,three@example.edu\n", "more cells"),
    ],
)
def test_a_roster_that_is_unclear_names_the_cause(tmp_path, text, cause):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(KitError, match=cause):
        Sheet(tmp_path / "roster.csv", plain_too=True)


# Each takes a person's number n, login u and name, and the name f that they gave their file.
NAMES = [
    "{u}",
    "{u}_hw0",
    "hw0-{u}",
    "{name}",
    "cs_229_{n}_hw2",
    "{u}_2026_10_14",
    "{n}",
    "hw_1_2_{u}",
    "{u}_229_{n}_a",
]
OWN_NAMES = ["hw0", "hw0 (1)", "Copy of hw0", "Untitled3", "{u}_hw0", "solution", "sums attempt", "zebra"]
DOWNLOADS = [
    "{u}_{n}_7{n}_{f}",
    "{u}_LATE_{n}_7{n}_{f}",
    "{name}_{n}_assignsubmission_file/{f}",
    "{name}_{n}_assignsubmission_file_{f}",
    "HW 0_{u}_attempt_2026-10-14-09-00-00_{f}",
    "{n}-555 - {name} - Oct 14, 2026 900 AM - {f}",
    "555-{n} - {name} - Oct 14, 2026 2100/{f}",
    "555-77{n} - s{n} - {name}- Oct 14, 2026 900 AM - {f}",
    "{n}_{name}_Oct 14, 2026 900 AM_{f}",
]
SYLLABLES = "ka ki ko ku za zi zo zu".split()


def generated_class(rng):
    """The files, what to call the folder or zip, and a roster."""
    size, layout = rng.choice([1, 2, 2, 3, 5, 12]), rng.choice(["plain"] * 3 + ["sections", "download"])
    logins = rng.sample([a + b + c for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES], size)
    habit, download, files, people = rng.choice([*NAMES, None]), rng.choice(DOWNLOADS), {}, []
    sections = rng.choice([["sectionA", "sectionB"], ["Mon", "Tue"], ["lab 1", "lab 2"], ["x/y", "z"]])
    for n, login in enumerate(logins, 1001):
        person = {"n": n, "u": login, "name": f"{login.title()} Sample"}
        people.append(Person(str(n), person["name"], [login]))
        own = {f"{rng.choice(OWN_NAMES).format(**person)}.ipynb": work(f"p{n}")}
        if rng.random() < 0.3:
            own |= rng.choice([{"trials.ipynb": SIDE}, {"report.pdf": b"%PDF"}, {"tools.py": b"K = 1"}])
        if layout == "download":
            for number, (name, content) in enumerate(own.items()):
                files[download.replace("7{n}_", f"7{number}{{n}}_").format(f=name, **person)] = content
            continue
        name = (habit or rng.choice(NAMES)).format(**person)
        name = f"{rng.choice(sections)}/{name}" if layout == "sections" else name
        match rng.choice(["file", "folder", "zip", "wrapped", "unnamed"] if rng.random() < 0.7 else ["file"]):
            case "file":
                files[f"{name}.ipynb"] = work(f"p{n}")
            case "unnamed":
                files[f"{name.rpartition('/')[0]}/hw0 ({n - 1000}).ipynb".lstrip("/")] = work(f"p{n}")
            case "zip":
                files[f"{name}.zip"] = zipped(own)
            case kind:
                inner = "homework/" if kind == "wrapped" else ""
                files |= {f"{name}/{inner}{file}": content for file, content in own.items()}
    wrapper = rng.choice(["", "", "submissions/", "CS 229/", "export/all/"])
    files = {wrapper + name: content for name, content in files.items()}
    return files, rng.choice(["class", "class.zip", "October", "October.zip"]), people


@pytest.mark.parametrize("start", range(0, 600, 200))
def test_generated_classes(homework, tmp_path, start):
    refused = 0
    for seed in range(start, start + 200):
        files, given, people = generated_class(rng := random.Random(seed))
        path = write_tree(tmp_path / str(seed), {}) / given
        path.write_bytes(zipped(files)) if given.endswith(".zip") else write_tree(path, files)
        try:
            found = divided(homework, [path], roster=Roster(people if rng.random() < 0.4 else []))
        except KitError as asked:
            assert "--whose" in str(asked), seed
            refused += 1
            continue
        held = {submission.student: marks_in(submission) for submission in found}
        assert sorted(mark for marks in held.values() for mark in marks) == [f"p{p.id}" for p in people], seed
        assert all(len(marks) <= 1 for marks in held.values()), (seed, given, list(files))
        assert all(
            held[s.student] <= {f"p{s.student}"} for s in found if s.origin.aliases and not s.origin.lms
        ), seed
    assert refused < 40  # asking is no way to pass
