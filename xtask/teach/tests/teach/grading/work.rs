//! The forms in which one student's work arrives.

use std::fs;

use super::desk::*;

#[test]
fn work_is_found_in_every_usual_form() {
    let desk = Desk::new();
    let good = GOOD.as_bytes();
    let class = desk.inside("class");
    desk.hand_in("clone", GOOD).hand_in("twice-alike", GOOD).hand_in("with-backup", GOOD);
    for noise in ["clone/target/package", "clone/.git/lost", "clone/__MACOSX", "__MACOSX/clone", "with-backup/old.bak"]
    {
        class.write(format!("{noise}/{WORK}"), CAPPED);
    }
    class
        .write("essay/answer.pdf", "")
        .write("folder-module/src/repaired/mod.rs", "mod twice;\npub use twice::double;\n")
        .write("folder-module/src/repaired/twice.rs", GOOD)
        .write("folder-module/src/repaired/twice.rs~", CAPPED)
        .write("lone/repaired.rs", CAPPED)
        .write("twice-alike/copy/repaired.rs", GOOD.replace('\n', "\r\n"))
        .write("zipped.zip", zip_of(&[(&format!("homework/{WORK}"), good), ("__MACOSX/._repaired.rs", b"\0")]))
        .write("zipped-build.zip", zip_of(&[(WORK, good), ("target/CACHEDIR.TAG", b""), ("target/repaired.rs", b"")]))
        .write("zip-in-zip.zip", zip_of(&[("inner.zip", &zip_of(&[(WORK, CAPPED.as_bytes())]))]))
        .write("index.html", "");
    fs::create_dir(class.path("empty")).unwrap();
    let class = desk.class("class").unwrap();
    let found = [
        "clone: good",
        "empty: missing",
        "essay: missing",
        "folder-module: 2 files",
        "lone: capped",
        "twice-alike: good",
        "with-backup: good",
        "zip-in-zip: capped",
        "zipped: good",
        "zipped-build: good",
    ];
    assert_eq!(desk.found(&class), found);
    assert_eq!(class.ignored, ["__MACOSX", "index.html"]);
}

#[track_caller]
pub fn assert_need_review(desk: &Desk, reasons: &[(&str, &str)]) {
    let found = desk.found(&desk.class("class").unwrap());
    assert_eq!(found.len(), reasons.len(), "{found:#?}");
    for (line, (student, reason)) in found.iter().zip(reasons) {
        assert!(line.starts_with(&format!("{student}: review: ")) && line.contains(reason), "{line}");
    }
}

#[test]
fn unclear_work_needs_review() {
    let desk = Desk::new();
    let class = desk.inside("class");
    desk.hand_in("twice-unlike", GOOD).hand_in("huge-source", " ".repeat(5 << 20));
    class
        .write("twice-unlike/old/src/repaired.rs", CAPPED)
        .write("part-alone/src/repaired/twice.rs", GOOD)
        .write("tarball.tar.gz", "")
        .write("bad-zip.zip", "not a zip")
        .write("leaves.zip", zip_of(&[(WORK, GOOD.as_bytes()), ("../good/repaired.rs", CAPPED.as_bytes())]));
    // It is sparse, and takes no room.
    fs::File::create(class.path("huge-zip.zip")).unwrap().set_len(257 << 20).unwrap();
    let reasons = [
        ("bad-zip", "cannot read bad-zip.zip as a zip"),
        ("huge-source", "larger than the limit of 4 MiB"),
        ("huge-zip", "larger than the limit of 256 MiB"),
        ("leaves", "leaves the submission"),
        ("part-alone", "came without repaired.rs or repaired/mod.rs"),
        ("tarball", "was not opened"),
        ("twice-unlike", "several different copies"),
    ];
    assert_need_review(&desk, &reasons);
}

#[test]
#[cfg(unix)]
fn no_link_is_followed() {
    use std::os::unix::fs::symlink;
    let desk = Desk::new();
    let class = desk.inside("class");
    let answer = desk.write("answer/repaired.rs", GOOD).path("answer/repaired.rs");
    fs::create_dir_all(class.path("link")).unwrap();
    symlink(&answer, class.path("link/repaired.rs")).unwrap();
    symlink(desk.path("answer"), class.path("linked-folder")).unwrap();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.add_symlink(WORK, answer.display().to_string(), zip::write::SimpleFileOptions::default()).unwrap();
    class.write("link-in-zip.zip", zip.finish().unwrap().into_inner());
    assert_need_review(&desk, &["link", "link-in-zip", "linked-folder"].map(|name| (name, "no link is followed")));
}

#[test]
fn a_repair_may_have_200_files_and_no_more() {
    let desk = Desk::new();
    for (student, parts) in [("at-limit", 199), ("past-limit", 200)] {
        let folder = desk.inside(format!("class/{student}/src"));
        folder.write("repaired.rs", GOOD);
        (0..parts).for_each(|part| _ = folder.write(format!("repaired/part_{part}.rs"), ""));
    }
    let found = ["at-limit: 200 files", "past-limit: review: its `repaired` has more than 200 files"];
    assert_eq!(desk.found(&desk.class("class").unwrap()), found);
}
