//! The sandbox as older kernels have it. A newer kernel keeps to the version of Landlock that it is asked for.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use cargo_casebook::build::Toolchain;
use cargo_casebook::instructor::sandbox::{Cell, Isolation, Sandbox};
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

fn truncating() -> String {
    let numbers = [
        ("AT_FDCWD", libc::AT_FDCWD.into()),
        ("O_TRUNC", libc::O_TRUNC.into()),
        ("SYS_open", cfg_select! { target_arch = "x86_64" => libc::SYS_open, _ => -1 }),
        ("SYS_openat", libc::SYS_openat),
        ("SYS_openat2", libc::SYS_openat2),
        ("SYS_truncate", libc::SYS_truncate),
    ];
    let fill =
        |text: String, (name, number): (_, libc::c_long)| text.replace(&format!("@{name}@"), &number.to_string());
    numbers.into_iter().fold(include_str!("truncating.in").to_owned(), fill)
}

/// A library, and then a program, as a submission is built.
fn compile(sandbox: &Sandbox, cell: &Cell) -> PathBuf {
    fs::write(cell.sources().join("library.rs"), truncating().replace("fn main", "pub fn main")).unwrap();
    fs::write(cell.sources().join("program.rs"), "use library::main;").unwrap();
    for arguments in [["library.rs", "--crate-type=rlib"], ["program.rs", "--extern=library=../out/liblibrary.rlib"]] {
        let mut rustc = Command::new(sandbox.toolchain.rustc());
        rustc.args(arguments).args(["--edition=2024", "-Cstrip=symbols", "--out-dir"]).arg(cell.out());
        Output::of(&mut cell.compiler(&rustc).unwrap()).exits(0);
    }
    cell.out().join("program")
}

/// Which ways worked on files that a submission may read, and on others: first as a worker, then as the compiler.
fn emptied(abi: u8, isolation: Isolation) -> [[Vec<String>; 2]; 2] {
    let folders = [Folder::empty(), Folder::empty()];
    let (toolchain, readable) = (Toolchain::of(checkout()).unwrap(), [folders[0].root().to_owned()]);
    let sandbox = Sandbox::with_landlock_up_to(abi, isolation, toolchain, &readable, &[]).unwrap();
    fs::create_dir(sandbox.libraries()).and_then(|()| sandbox.open_libraries()).unwrap();
    let cell = sandbox.cell().unwrap();
    let program = compile(&sandbox, &cell);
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
            let command =
                if is_worker { cell.worker(&program, 256 << 20) } else { fresh.compiler(&Command::new(&stand_in)) };
            Output::of(command.unwrap().arg(folder.root()).args(WAYS)).exits(0).stdout_is("moved");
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
    let sandbox = Sandbox::with_landlock_up_to(0, Isolation::Landlock, Toolchain::of(checkout()).unwrap(), &[], &[]);
    assert!(sandbox.is_err_and(|error| error.to_string().contains("no Landlock")));
}
