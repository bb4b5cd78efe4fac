//! The forms in which a class arrives.

use super::desk::*;

fn labels(desk: &Desk, paths: &[&str]) -> Vec<String> {
    desk.download(paths).unwrap().students.iter().map(|student| student.identity.label()).collect()
}

#[test]
fn canvas() {
    let desk = Desk::new();
    let good = GOOD.as_bytes();
    let capped = CAPPED.as_bytes();
    let files = [
        ("sampleann_101_9001_repaired.rs", good),
        ("sample_bø_LATE_102_9002_repaired-1.rs", capped),
        ("sampleann_103_9003_my_work_2_3.zip", &zip_of(&[(WORK, capped)])),
        ("sampledee_104_9004_notes.pdf", b""),
        ("sampledee_104_9005_repaired.rs", good),
        ("LATE_anon_x7Yz_9006_repaired.rs", good),
    ];
    desk.write("canvas.zip", zip_of(&files));
    let class = desk.class("canvas.zip").unwrap();
    let found = [
        "anon (x7Yz): good",
        "sample_bø (102): capped",
        "sampleann (101): good",
        "sampleann (103): capped",
        "sampledee (104): good",
    ];
    assert_eq!(desk.found(&class), found);
    assert_eq!(Vec::from_iter(class.students.iter().map(|it| it.is_late)), [true, true, false, false, false]);
}

#[test]
fn a_number_may_end_a_canvas_groups_name_or_start_a_files() {
    let desk = Desk::new();
    let teams = ["Team_1_4567_9001_repaired.rs", "team_2_LATE_4568_9002_repaired.rs"];
    assert_eq!(desk.found(&desk.download(&teams).unwrap()), ["Team_1 (4567): good", "team_2 (4568): good"]);
    let names = ["ann_101_9001_20067930_lab.zip", "bo_7_52_1_lab.zip", "team_3_4569_text.html"];
    assert_eq!(labels(&desk, &names), ["ann (101)", "bo (7)", "team_3 (4569)"]);
}

#[test]
fn typed_text_and_links_need_review() {
    let desk = Desk::new();
    let names = [
        "ann_101_text.html",
        "bo_LATE_102_link.html",
        "anon_x7Yz_text.html",
        "Cy Sample_13_assignsubmission_onlinetext/onlinetext.html",
        "Dee Sample_14_assignsubmission_onlinetext_onlinetext.html",
    ];
    desk.write("typed.zip", zip_of(&names.map(|name| (name, &b"<p>See my page.</p>"[..]))));
    let found = desk.found(&desk.class("typed.zip").unwrap());
    assert_eq!(found.len(), names.len());
    found.iter().for_each(|line| assert_has(line, "typed into the course platform"));
}

#[test]
fn moodle() {
    let desk = Desk::new();
    let good = GOOD.as_bytes();
    let files = [
        ("Lab 1/Ann Sample_11_assignsubmission_file/repaired.rs", good),
        ("Lab 1/Ann Sample_11_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Lab 1/Bø Sample_12_assignsubmission_file_/submission.zip", &zip_of(&[(WORK, CAPPED.as_bytes())])),
        ("Lab 1/Cy Sample_13_assignsubmission_file_repaired.rs", good),
        ("Lab 1/Default group_assignsubmission_file_repaired.rs", good),
    ];
    desk.write("moodle.zip", zip_of(&files));
    let found = ["Ann Sample (11): good", "Bø Sample (12): capped", "Cy Sample (13): good", "Default group: good"];
    assert_eq!(desk.found(&desk.class("moodle.zip").unwrap()), found);
    assert_eq!(desk.found(&desk.download(&[files[0].0]).unwrap()), found[..1]);
}

#[test]
fn wrappers_and_a_class_of_one() {
    let desk = Desk::new();
    let good = GOOD.as_bytes();
    let capped = CAPPED.as_bytes();
    let files = [
        ("download/week-01/ann/src/repaired.rs", good),
        ("download/week-01/bo/repaired.rs", capped),
        ("download/week-01/cy/../ann/src/repaired.rs", capped),
        ("download/index.html", b""),
        ("../up/repaired.rs", good),
        ("__MACOSX/download/._week-01", b""),
    ];
    desk.write("wrapped.zip", zip_of(&files));
    let class = desk.class("wrapped.zip").unwrap();
    let leaves = "cy: review: the path ../ann/src/repaired.rs leaves the submission";
    assert_eq!(desk.found(&class), ["ann: good", "bo: capped", leaves]);
    assert_eq!(class.wrapper, "download/week-01/");
    assert_eq!(class.ignored, ["../up/repaired.rs", "__MACOSX", "download/index.html"]);

    assert_eq!(desk.found(&desk.download(&[&format!("ann/{WORK}")]).unwrap()), ["ann: good"]);
    desk.write("bo.zip", zip_of(&[(WORK, capped)]));
    assert_eq!(desk.found(&desk.class("bo.zip").unwrap()), ["bo: capped"]);
    let handout = [WORK, "Cargo.toml", "harness/src/lib.rs", "backups/reset-1/notes.txt", "pictures/plan.png"];
    assert_eq!(desk.found(&desk.download(&handout).unwrap()), ["download: good"]);
    assert_has(&desk.download(&["index.html"]).err().unwrap(), "there is no submission");
}

#[test]
fn a_student_may_be_named_like_an_editors_file() {
    let desk = Desk::new();
    let names = [".dot", "anna.bak", "li.orig", "m.lock", "target"];
    names.iter().for_each(|name| _ = desk.write(format!("class/wrapper/{name}/{WORK}"), GOOD));
    assert_eq!(desk.found(&desk.class("class").unwrap()), names.map(|name| format!("{name}: good")));
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_stay_apart() {
    use std::os::unix::ffi::OsStrExt;
    let desk = Desk::new();
    desk.write(std::ffi::OsStr::from_bytes(b"class/Ren\xe8/repaired.rs"), GOOD);
    desk.write(std::ffi::OsStr::from_bytes(b"class/Ren\xe9/repaired.rs"), CAPPED);
    assert_eq!(desk.found(&desk.class("class").unwrap()), ["Ren%E8: good", "Ren%E9: capped"]);
}

#[test]
fn what_would_be_misread_is_refused() {
    let desk = Desk::new();
    for (paths, reason) in [
        (&["ann/repaired.rs", "bo/repaired.rs", "repaired.rs"][..], "it has repaired.rs beside ann, bo"),
        (&["all/ann.zip", "all/src/repaired.rs"], "it has all/src beside all/ann.zip"),
        (&["lab_1_2026_ann.zip", "lab_1_2026_bo.zip"], "the same upload of one student"),
    ] {
        assert_has(&desk.download(paths).err().unwrap_or_default(), reason);
    }
    let zip = zip_of(&[("ann/repaired.rs", GOOD.as_bytes()), ("anX/repaired.rs", CAPPED.as_bytes())]);
    let is_x = |at: usize| zip[at..].starts_with(b"X/repaired");
    desk.write("twice.zip", Vec::from_iter((0..zip.len()).map(|at| if is_x(at) { b'n' } else { zip[at] })));
    assert_has(&desk.class("twice.zip").err().unwrap_or_default(), "two entries of the same name");
}

#[test]
fn a_download_beside_another_folder_is_not_one_student() {
    let desk = Desk::new();
    let [ann, bo] = ["Ann_11", "Bo_12"].map(|who| format!("Lab 1/{who}_assignsubmission_file/repaired.rs"));
    let found = desk.found(&desk.download(&[&ann, &bo, "late/repaired.rs"]).unwrap());
    assert_has(&found[0], "Lab 1: review: it holds the work of several students, Ann (11), Bo (12)");
}
