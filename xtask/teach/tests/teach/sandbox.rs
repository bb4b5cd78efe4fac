//! The sandbox as older kernels have it. A newer kernel keeps to the version of Landlock that it is asked for.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use casebook_course::language::Toolchain;
use casebook_engine::outcome::{Call, Outcome};
use casebook_teach::languages::Teaching;
use casebook_teach::languages::rust::Rust;
use casebook_teach::sandbox::{Cell, Isolation, Sandbox};
use casebook_tests::{Folder, Output, checkout};

const WAYS: &[&str] = &[
    "creat",
    "ftruncate",
    "neither",
    #[cfg(target_arch = "x86_64")]
    "open",
    "openat2",
    "read-only",
    "read-write",
    "truncate",
    "write-only",
];

#[cfg(target_arch = "x86_64")]
const OPEN: libc::c_long = libc::SYS_open;
#[cfg(not(target_arch = "x86_64"))]
const OPEN: libc::c_long = -1;

fn truncating() -> String {
    let numbers = [
        ("AT_FDCWD", libc::AT_FDCWD.into()),
        ("O_TRUNC", libc::O_TRUNC.into()),
        ("SYS_open", OPEN),
        ("SYS_openat", libc::SYS_openat),
        ("SYS_openat2", libc::SYS_openat2),
        ("SYS_truncate", libc::SYS_truncate),
    ];
    let fill =
        |text: String, (name, number): (_, libc::c_long)| text.replace(&format!("@{name}@"), &number.to_string());
    numbers.into_iter().fold(include_str!("truncating.in").to_owned(), fill)
}

fn installed() -> casebook_rust::Toolchain {
    casebook_rust::Toolchain::of(checkout()).unwrap()
}

pub fn toolchains() -> [(&'static dyn Teaching, Toolchain); 1] {
    let installed = installed();
    [(&Rust, Toolchain { version: installed.version, places: vec![installed.sysroot] })]
}

/// A library, and then a program, as a submission is built.
pub fn compile(cell: &Cell, source: &str) -> PathBuf {
    fs::write(cell.sources().join("library.rs"), source.replace("fn main", "pub fn main")).unwrap();
    fs::write(cell.sources().join("program.rs"), "use library::main;").unwrap();
    for arguments in [["library.rs", "--crate-type=rlib"], ["program.rs", "--extern=library=../out/liblibrary.rlib"]] {
        let mut rustc = Command::new(installed().rustc());
        rustc.args(arguments).args(["--edition=2024", "-Cstrip=symbols", "--out-dir"]).arg(cell.out());
        Output::of(&mut cell.compiler(&rustc).unwrap()).exits(0);
    }
    cell.out().join("program")
}

/// Which ways worked on files that a submission may read, and on others: first as a worker, then as the compiler.
fn emptied(abi: u8, isolation: Isolation) -> [[Vec<String>; 2]; 2] {
    let folders = [Folder::empty(), Folder::empty()];
    let readable = [folders[0].root().to_owned()];
    let sandbox = Sandbox::with_landlock_up_to(abi, isolation, &toolchains(), &readable, &[]).unwrap();
    assert_eq!(sandbox.landlock_abi(), abi, "this kernel's Landlock is too old for the test");
    fs::create_dir(sandbox.libraries()).and_then(|()| sandbox.open_libraries()).unwrap();
    let cell = sandbox.cell().unwrap();
    let program = compile(&cell, &truncating());
    // The compiler's guards, tried by a program that stands in for it.
    let stand_in = sandbox.libraries().join("program");
    fs::hard_link(&program, &stand_in).unwrap();
    [true, false].map(|is_worker| {
        folders.each_ref().map(|folder| {
            // Root's workers run as other users, and no guard may seem to hold because of a mode.
            fs::set_permissions(folder.root(), Permissions::from_mode(0o777)).unwrap();
            for way in WAYS {
                fs::set_permissions(folder.write(way, "marks").path(way), Permissions::from_mode(0o666)).unwrap();
            }
            let fresh = sandbox.cell().unwrap();
            let mut worker = cell.worker(&program, 256 << 20).unwrap();
            let mut compiler = fresh.compiler(&Command::new(&stand_in)).unwrap();
            let command = if is_worker { &mut worker.command } else { &mut compiler };
            Output::of(command.arg(folder.root()).args(WAYS)).exits(0).stdout_is("moved");
            folder.files("").into_iter().filter(|(_, bytes)| bytes.is_empty()).map(|(way, _)| way).collect()
        })
    })
}

#[track_caller]
fn assert_each_is(found: [[Vec<String>; 2]; 2], ways: &[&str]) {
    assert_eq!(found, [[ways; 2]; 2]);
}

#[test]
fn without_a_sandbox_every_way_empties_a_file() {
    assert_each_is(emptied(0, Isolation::None), WAYS);
}

#[test]
fn under_the_first_abi_code_compiles_and_empties_nothing() {
    assert_each_is(emptied(1, Isolation::Landlock), &[]);
}

#[test]
fn under_the_second_abi_code_compiles_and_empties_nothing() {
    assert_each_is(emptied(2, Isolation::Landlock), &[]);
}

#[test]
fn under_the_third_abi_code_compiles_and_empties_nothing() {
    assert_each_is(emptied(3, Isolation::Landlock), &[]);
}

#[test]
fn asking_for_no_landlock_is_refused() {
    let sandbox = Sandbox::with_landlock_up_to(0, Isolation::Landlock, &toolchains(), &[], &[]);
    assert!(sandbox.is_err_and(|error| error.to_string().contains("no Landlock")));
}

/// What `source` prints in a worker, and what stood in its way.
fn run_in(sandbox: &Sandbox, source: &str) -> (String, Option<String>) {
    fs::create_dir(sandbox.libraries()).and_then(|()| sandbox.open_libraries()).unwrap();
    let cell = sandbox.cell().unwrap();
    let mut worker = cell.worker(&compile(&cell, source), 256 << 20).unwrap();
    let printed = Output::of(&mut worker.command).exits(0).stdout.clone();
    (printed, worker.surroundings.unwrap().obstacle(&Call::from(Outcome::Timeout)))
}

fn with_landlock(abi: u8, readable: &[PathBuf]) -> Sandbox {
    Sandbox::with_landlock_up_to(abi, Isolation::Landlock, &toolchains(), readable, &[]).unwrap()
}

#[test]
fn only_the_first_abi_keeps_a_folder_from_moving() {
    let moves_a_folder = r#"fn main() {
        std::fs::create_dir_all("a/b").unwrap();
        print!("{}", std::fs::rename("a/b", "b").is_ok());
    }"#;
    assert_eq!([1, 2, 3].map(|abi| run_in(&with_landlock(abi, &[]), moves_a_folder).0), ["false", "true", "true"]);
}

#[test]
fn a_worker_with_the_graders_own_user_changes_modes_and_times_in_its_folder_alone() {
    let outside = Folder::empty();
    let marks = outside.write("marks", "").path("marks");
    let before = fs::metadata(&marks).unwrap();
    let source = r#"
        use std::fs::{self, File, Permissions};
        use std::os::unix::fs::{PermissionsExt, symlink};

        fn main() {
            fs::write("own", "").unwrap();
            symlink(@MARKS@, "link").unwrap();
            for path in ["own", @MARKS@, "link"] {
                let file = File::open(path).unwrap();
                let mode = Permissions::from_mode(0o400);
                let results =
                    [fs::set_permissions(path, mode.clone()), file.set_permissions(mode), file.set_modified(std::time::UNIX_EPOCH)];
                print!("{} ", results.iter().flatten().count());
            }
            let own = fs::metadata("own").unwrap();
            assert!(own.permissions().readonly() && own.modified().unwrap() == std::time::UNIX_EPOCH);
        }"#;
    let sandbox = with_landlock(3, &[outside.root().to_owned()]).with_the_graders_own_user();
    let (changed, obstacle) = run_in(&sandbox, &source.replace("@MARKS@", &format!("{marks:?}")));
    assert_eq!(changed, "3 0 0 ");
    assert_eq!(obstacle.unwrap(), format!("the sandbox refused to change the mode or times of {}", marks.display()));
    let after = fs::metadata(&marks).unwrap();
    assert_eq!((after.permissions(), after.modified().unwrap()), (before.permissions(), before.modified().unwrap()));
}
