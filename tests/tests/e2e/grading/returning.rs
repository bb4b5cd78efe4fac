//! What goes back to a platform, and in which order.

use casebook_tests::unzipped;

use super::school::*;

const LAB: &str = "format = 1\ndue = 2027-02-05T23:59:00+01:00\nlate.per_day = 0.1\n[exercises]\ndoubling = 10\n";

fn returned(school: &School) -> Vec<(String, String)> {
    let zip = unzipped(&std::fs::read(school.at("out/feedback.zip")).unwrap());
    zip.into_iter().map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect()
}

#[test]
fn a_canvas_groups_file_holds_only_what_is_the_groups() {
    let school = School::new();
    // Where members are graded one by one, Canvas repeats the group's upload under each of their names.
    for entry in ["blue_101_1", "cy_103_3", "dee_104_3", "eli_105_5", "red_106_6"] {
        school.desk.write(format!("class/{entry}_repaired.rs"), GOOD);
    }
    let book = "Student,ID,Lab (1)\nAnn,101,\nBo,102,\nCy,103,\nDee,104,\nEli,105,\nFay,106,\n";
    let adjust = "\
student,exercise,change,extension_days,with,comment
101,doubling,-1,,,For the whole team.
101,,-50%,7,,PRIVATE to Ann.
102,doubling,-2,,101,PRIVATE to Bo.
103,doubling,-50%,,,PRIVATE to Cy.
105,,-50%,,,For Eli.
106,,-50%,,,PRIVATE to Fay.
";
    school.desk.write("lab.toml", LAB).write("book.csv", book).write("adjust.csv", adjust);
    let [lab, book, adjust] = ["lab.toml", "book.csv", "adjust.csv"].map(|name| school.at(name));
    let run = school.grade("class", &["--assignment", &lab, "--gradebook", &book, "--adjust", &adjust]);

    let pages = returned(&school);
    for (name, page) in pages.iter().filter(|(name, _)| !name.starts_with("eli")) {
        for own in ["PRIVATE", "50%", "extension", "Total"] {
            assert!(!page.contains(own), "{name} has {own:?}:\n{page}");
        }
    }
    let [(_, blue), (_, pair), (_, eli), (_, red)] = &pages[..] else { panic!("{pages:#?}") };
    for (page, part) in [
        (blue, "doubling: 9 of 10"),
        (blue, "For the whole team."),
        (pair, "doubling: 10 of 10"),
        (red, "doubling: 10 of 10"),
        (eli, "For Eli."),
    ] {
        assert_has(page, part);
    }
    assert_has(&school.feedback("blue (101)"), "PRIVATE to Ann.");
    run.exits(0).stdout_has("1. In the Canvas assignment, tick \"Assign grades to each student individually\"");
    run.stdout_has("send them their own page from feedback/: blue (101), Bo (102), cy (103), dee (104), red (106)\n");
}

#[test]
fn a_moodle_week_follows_edited_files_and_doubts_an_old_worksheet() {
    let school = School::new();
    let work = "class/Ann_11_assignsubmission_file/repaired.rs";
    let worksheet = |day: u32| {
        format!("Identifier,Full name,Grade,Last modified (submission)\nParticipant 11,Ann,,{day} Feb 2027 13:00\n")
    };
    let total = || school.desk.read("out/totals.csv").lines().nth(1).unwrap().rsplit(',').nth(1).unwrap().to_owned();
    school.desk.write(work, CAPPED).write("lab.toml", LAB).write("book.csv", worksheet(5));
    let run = school.grade("class", &["--assignment", &school.at("lab.toml"), "--gradebook", &school.at("book.csv")]);
    run.stdout_has("1. Upload upload.csv to Moodle").stdout_has("2. Upload feedback.zip to Moodle");
    assert_eq!(total(), "2.5");

    school.desk.write(work, GOOD);
    for _ in 0..2 {
        let run = school.grade("class", &[]);
        run.exits(1).stdout_has("needs review: Ann (11): the work has changed, and its time in the worksheet has not");
        assert_eq!(total(), "");
    }
    school.desk.write("book.csv", worksheet(7));
    school.grade("class", &[]).exits(0).stdout_has("book.csv, which has changed");
    assert_eq!(total(), "8");
    school.desk.write("lab.toml", LAB.replace("0.1", "0.2"));
    school.grade("class", &[]).exits(0);
    assert_eq!(total(), "6");
}
