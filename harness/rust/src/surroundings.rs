//! Adds to a crate of tests the two that run before and after each of its own, and links the harness that they call.

use std::io;
use std::process::Command;

use casebook_engine::diagnostics::Diagnostics;

use crate::libtest::{FIRST_TEST, LAST_TEST};
use crate::recipe::{Depth, Recipe};
use casebook_engine::build_dir::BuildDir;
use casebook_engine::tree::Tree;

const TESTS: [(&str, &str); 2] = [(FIRST_TEST, "before_test"), (LAST_TEST, "after_test")];
const APART: &str = "casebook_apart";
/// The compiler gives these where it cannot infer a type.
const OF_INFERENCE: [&str; 3] = ["E0282", "E0283", "E0284"];

type Compiled = io::Result<Result<(), Diagnostics>>;

/// The harness is a crate like any other, unless it is `apart`. Then it is a native library, whose types no test sees.
pub(crate) struct Surroundings<'a> {
    apart: Option<&'a dyn BuildDir>,
}

impl<'a> Surroundings<'a> {
    /// The harness brings serde_json's comparisons with it, beside which `assert_eq!(list, vec![])` has no one type.
    /// Code that fails so is compiled again with the harness apart, which takes longer.
    pub(crate) fn compile(
        recipe: &Recipe,
        build_dir: &'a dyn BuildDir,
        attempt: impl Fn(&Self) -> Compiled,
    ) -> Compiled {
        let compiled = attempt(&Self { apart: None })?;
        let mut codes =
            compiled.as_ref().err().into_iter().flat_map(Diagnostics::errors).filter_map(|it| it.code.as_deref());
        if !codes.any(|code| OF_INFERENCE.contains(&code)) {
            return Ok(compiled);
        }
        let export = |(_, function)| {
            format!(
                "#[unsafe(no_mangle)] extern \"C\" fn {APART}_{function}() {{ ::casebook::worker::{function}() }}\n"
            )
        };
        let source = format!("{APART}.rs");
        let mut rustc = recipe.rustc(build_dir, APART, &source, Depth::Code);
        recipe.add_externs(&mut rustc, true);
        rustc.arg("--crate-type=staticlib");
        let library = Tree::from([(source, TESTS.map(export).concat().into())]);
        recipe.compile(build_dir, &[&library], vec![rustc])?.map_err(|errors| io::Error::other(errors.to_string()))?;
        attempt(&Self { apart: Some(build_dir) })
    }

    /// Gives the source of the two tests.
    pub(crate) fn source(&self) -> String {
        let test = |(name, function)| {
            let call = match self.apart {
                None => format!("::casebook::worker::{function}()"),
                Some(_) => format!("unsafe extern \"C\" {{ safe fn {APART}_{function}(); }} {APART}_{function}()"),
            };
            format!("\n#[::core::prelude::v1::test] fn {name}() {{ {call} }}")
        };
        TESTS.map(test).concat()
    }

    pub(crate) fn linked(&self, mut rustc: Command) -> Command {
        if let Some(build_dir) = self.apart {
            rustc.arg(format!("-Lnative={}", build_dir.out().display())).arg(format!("-lstatic={APART}"));
        }
        rustc
    }
}
